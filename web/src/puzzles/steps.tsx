/** One search, a visit at a time. */

import { useEffect, useMemo, useState } from "preact/hooks";

import { Tabs } from "../shared/controls";
import { counted, grouped } from "../shared/numbers";
import { useStored } from "../shared/storage";
import type { Outcome, Searched } from "./requests";
import { TreePicture } from "./tree";

/** How long a visit is shown while the search plays, in milliseconds. */
const PACE = 700;

/** Of the visits so far, so many of the latest are listed. */
const MOST_LISTED = 60;

export function Steps({ searched }: { searched: Searched }) {
  const [method, setMethod] = useStored("puzzles.method", "breadth");
  const methods = useMemo(() => (JSON.parse(searched.json) as { methods: Outcome[] }).methods, [searched]);
  const outcome = methods.find((one) => one.method === method);
  const title = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);
  const choices = methods.map((one) => [one.method, title(one.method)] as const);
  return (
    <>
      <div class="methods">
        <Tabs label="Method" value={method} choices={choices} onChange={setMethod} />
      </div>
      {outcome && <Search outcome={outcome} points={searched.points[methods.indexOf(outcome)]} searched={searched} />}
    </>
  );
}

/** How many visits are shown. It opens at the end, which is the answer. */
function useStep(outcome: Outcome) {
  const last = outcome.trace.visits.length;
  const [sought, setSought] = useState<{ outcome: Outcome; step: number; isPlaying: boolean }>();
  const step = sought?.outcome === outcome ? sought.step : last;
  const isPlaying = sought?.outcome === outcome && sought.isPlaying && step < last;
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => setSought({ outcome, step: step + 1, isPlaying }), PACE);
    return () => clearTimeout(timer);
  }, [outcome, step, isPlaying]);
  const next = step === last ? 1 : step + 1;
  const seek = (to: number) => setSought({ outcome, step: Math.max(to, 1), isPlaying: false });
  const toggle = () => setSought({ outcome, step: isPlaying ? step : next, isPlaying: !isPlaying });
  return { step, last, next, isPlaying, seek, toggle };
}

function Search({ outcome, points, searched }: { outcome: Outcome; points: string | undefined; searched: Searched }) {
  const { step, last, next, isPlaying, seek, toggle } = useStep(outcome);
  const visits = outcome.trace.visits.slice(0, step);
  const visit = visits.at(-1);
  if (!visit) return null;
  const isOver = step === last && outcome.trace.complete;
  const listed = visits.slice(-MOST_LISTED).map(({ state }) => state);
  return (
    <>
      <div class="stepper">
        <button class="primary" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <button onClick={() => seek(step - 1)}>Back</button>
        <button onClick={() => seek(next)}>{step === last ? "Restart" : "Next"}</button>
        <input
          type="range"
          aria-label="Visit"
          min={1}
          max={last}
          value={step}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="panels stepping">
        {searched.diagram ? (
          <TreePicture diagram={searched.diagram} visits={visits} path={isOver ? outcome.path : []} />
        ) : (
          <p class="note">This game has too many states to be drawn whole.</p>
        )}
        <div>
          <p role="status">
            Visit {grouped(step)} of {!outcome.trace.complete && "the first "}
            {grouped(last)}: <b>{visit.state}</b>, with {counted(visit.held, "state")} held.
          </p>
          <h3 class="caption">Frontier, the next first</h3>
          {visit.frontier.length === 0 && <p class="unwaited">No state waits.</p>}
          <States label="Frontier" kind="waiting" names={visit.frontier} after={!visit.frontier_complete} />
          <h3 class="caption">Order of visits</h3>
          <States label="Order of visits" kind="visited" names={listed} before={visits.length > listed.length} />
          {isOver && (
            <p>
              It scores {points} in {counted(outcome.moves, "move")}, which is {!outcome.best && "not "}the best.
            </p>
          )}
        </div>
      </div>
    </>
  );
}

interface StatesProps {
  label: string;
  kind: "waiting" | "visited";
  names: string[];
  /** Whether states are left out before these, or after. */
  before?: boolean;
  after?: boolean;
}

function States({ label, kind, names, before, after }: StatesProps) {
  return (
    <ol class="states" aria-label={label}>
      {before && <li>…</li>}
      {names.map((name, index) => (
        <li key={index} class={kind}>
          {name}
        </li>
      ))}
      {after && <li>…</li>}
    </ol>
  );
}
