/** Five searches of one game, to step through and to compare. */

import { Field, WholeField } from "../shared/controls";
import { JsonRow } from "../shared/download";
import { ReportView } from "../shared/report";
import { useStored } from "../shared/storage";
import { Fading, ProblemText, useReply, Warnings, WorkStatus } from "../shared/work";
import { ask, engine } from "./requests";
import { Steps } from "./steps";

/** With no text, the game is the library's example. */
const EXAMPLE: { text: string | null; width: number; seed: number } = { text: null, width: 2, seed: 1 };

export function SearchView() {
  const [given, setGiven] = useStored("puzzles.search", EXAMPLE);
  const example = useReply(engine, ask.example());
  const text = given.text ?? example.reply?.answer;
  const asked = useReply(engine, text === undefined ? undefined : ask.search({ ...given, text }));
  const change = (changes: Partial<typeof given>) => setGiven((old) => ({ ...old, ...changes }));
  const [own, setOwn] = useStored<string | null>("puzzles.search-aside", null);
  const showExample = () => {
    setOwn(given.text);
    change({ text: null });
  };
  const { reply, status } = asked;
  return (
    <div class="desk answer-first">
      <div class="given">
        <h2>Game</h2>
        <Field label="A move a line: from, to, and its points">
          {(id) => (
            <textarea
              id={id}
              rows={17}
              spellcheck={false}
              value={text}
              onInput={(event) => change({ text: event.currentTarget.value })}
            />
          )}
        </Field>
        {status.state === "failed" && <ProblemText problem={status.problem} />}
        {status.state !== "failed" && <Warnings warnings={reply?.warnings ?? []} />}
        <div class="pair">
          <WholeField label="Width of the beam" value={given.width} onChange={(width) => change({ width })} />
          <WholeField label="Seed" value={given.seed} onChange={(seed) => change({ seed })} />
        </div>
        {given.text !== null && <button onClick={showExample}>Back to the example</button>}
        {given.text === null && own !== null && <button onClick={() => change({ text: own })}>Back to yours</button>}
      </div>
      <Fading asked={asked}>
        <WorkStatus work={example} doing="Opening" />
        {status.state === "failed" ? (
          <h2 class="headline">This game cannot be searched</h2>
        ) : (
          <WorkStatus work={asked} doing="Searching" />
        )}
        {reply?.report && (
          <>
            <ReportView report={reply.report}>
              <Steps searched={reply.answer} />
              <h3 class="caption">All five, side by side</h3>
            </ReportView>
            <JsonRow name="search.json" json={reply.answer.json} />
          </>
        )}
      </Fading>
    </div>
  );
}
