import "./market.css";

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { UserFile } from "../engine/messages";
import { Tabs, WholeField } from "../shared/controls";
import { Download, JsonRow } from "../shared/download";
import { FileZone, readAll } from "../shared/files";
import { counted } from "../shared/numbers";
import { ReportView } from "../shared/report";
import { type Setter, useStored } from "../shared/storage";
import { type Asked, ProblemText, useReply, Warnings, WorkStatus } from "../shared/work";
import { ask, engine, type Move, type Setup } from "./requests";
import { Seat } from "./seat";
import { GameFields, isWorldAtFault, WorldFields } from "./setup";
import { Stops, TourMap } from "./tour";
import { Watch } from "./watch";

const EXAMPLE: Setup = { world: "sicily", level: 5, max_time: 300, players: ["loop", "greedy", "random"], seed: 1 };

interface Props {
  setup: Setup;
  setSetup: Setter<Setup>;
}

const VIEWS = {
  watch: { title: "Watch a game", View: WatchView },
  play: { title: "Take a seat", View: PlayView },
  tournament: { title: "Tournament", View: TournamentView },
  policy: { title: "Best policy", View: PolicyView },
  loop: { title: "Loop", View: LoopView },
  log: { title: "Open a log", View: LogView },
};

type ViewName = keyof typeof VIEWS;

export function Market() {
  const [setup, setSetup] = useStored("market.setup", EXAMPLE);
  const [view, setView] = useStored<ViewName>("market.view", "watch");
  const { View } = VIEWS[view];
  const choices = Object.entries(VIEWS).map(([name, { title }]) => [name as ViewName, title] as const);
  return (
    <>
      <Tabs label="What to do" value={view} choices={choices} onChange={setView} />
      <View setup={setup} setSetup={setSetup} />
    </>
  );
}

interface LayoutProps<T> extends Props {
  asked: Asked<T>;
  doing: string;
  fields?: ComponentChildren;
  children: ComponentChildren;
}

/** The world and `fields`, beside the answer. */
function Layout<T>({ setup, setSetup, asked, doing, fields, children }: LayoutProps<T>) {
  return (
    <div class="desk answer-first">
      <div class="given">
        <WorldFields setup={setup} setSetup={setSetup} status={asked.status} />
        {fields}
      </div>
      <div>
        {isWorldAtFault(setup, asked.status) ? (
          <h2 class="headline">This world cannot be opened</h2>
        ) : (
          <WorkStatus work={asked} doing={doing} />
        )}
        <div class={asked.reply && !asked.isCurrent ? "stale" : undefined}>
          {children}
          <Warnings warnings={asked.reply?.warnings ?? []} />
        </div>
      </div>
    </div>
  );
}

function WatchView(props: Props) {
  const asked = useReply(engine, ask.watch(props.setup));
  return (
    <Layout {...props} asked={asked} doing="Playing" fields={<GameFields {...props} title="Teddies" />}>
      {asked.reply && <Watch watched={asked.reply.answer} />}
    </Layout>
  );
}

/** A game that has begun keeps its own setup, so that nothing chosen elsewhere loses it. */
function PlayView(props: Props) {
  const [begun, setBegun] = useStored<{ setup: Setup; moves: Move[] } | null>("market.game", null);
  const [left, setLeft] = useState<typeof begun>(null);
  const { setup, moves } = begun ?? { setup: props.setup, moves: [] };
  const asked = useReply(engine, ask.sit(setup, moves));
  const play = (move: Move) => setBegun({ setup, moves: [...moves, move] });
  const leave = () => {
    setLeft(begun);
    setBegun(null);
  };
  const seat = asked.reply && <Seat seated={asked.reply.answer} onMove={asked.isCurrent ? play : undefined} />;
  const world = typeof setup.world === "string" ? setup.world : setup.world.map(({ name }) => name).join(", ");
  return (
    <div class="desk answer-first">
      <div class="given">
        {begun ? (
          <section>
            <h2>Your game</h2>
            <p>
              {world}, level {setup.level}, seed {setup.seed}. You have made {counted(moves.length, "move")}.
            </p>
            <div class="row">
              <button onClick={() => setBegun(moves.length > 1 ? { setup, moves: moves.slice(0, -1) } : null)}>
                Take a move back
              </button>
              <button onClick={leave}>New game</button>
            </div>
          </section>
        ) : (
          <>
            {left && <button onClick={() => setBegun(left)}>Back to the last game</button>}
            <WorldFields {...props} status={asked.status} />
            <GameFields {...props} title="Your rivals" />
          </>
        )}
      </div>
      <div>
        {(begun ?? !isWorldAtFault(setup, asked.status)) && <WorkStatus work={asked} doing="Your rivals are playing" />}
        <div class={asked.reply && !asked.isCurrent ? "stale" : undefined}>{seat}</div>
        <Warnings warnings={asked.reply?.warnings ?? []} />
      </div>
    </div>
  );
}

function TournamentView(props: Props) {
  const [games, setGames] = useStored("market.games", 200);
  const asked = useReply(engine, ask.tournament(props.setup, games));
  const { reply } = asked;
  const fields = (
    <>
      <GameFields {...props} title="Teddies" />
      <WholeField label="Games" min={1} value={games} onChange={setGames} />
    </>
  );
  return (
    <Layout {...props} asked={asked} doing={`Playing ${counted(games, "game")}`} fields={fields}>
      {reply?.report && (
        <>
          <ReportView report={reply.report} />
          <div class="row">
            <Download name="tournament.html" content={() => reply.report ?? ""}>
              Report
            </Download>
            <Download name="tournament.json" content={() => reply.json}>
              JSON
            </Download>
          </div>
        </>
      )}
    </Layout>
  );
}

function PolicyView(props: Props) {
  const asked = useReply(engine, ask.policy(props.setup));
  const policy = asked.reply?.answer;
  const setLength = (max_time: number) => props.setSetup((old) => ({ ...old, max_time }));
  const fields = (
    <section>
      <h2>Game</h2>
      <WholeField label="Length" min={1} value={props.setup.max_time} onChange={setLength} />
    </section>
  );
  return (
    <Layout {...props} asked={asked} doing="Searching" fields={fields}>
      {policy && (
        <>
          <h2 class="headline">
            {policy.is_optimal
              ? `The best policy ends with ${policy.value}, proved`
              : `The best policy found ends with ${policy.value}`}
          </h2>
          <p>
            A policy names a trade for each exchange, and makes it once a turn. This is for a teddy alone, at level 2.
          </p>
          <div class="panels">
            <TourMap tour={policy.tour} label="The policy on the map" />
            <Stops tour={policy.tour} />
          </div>
          <JsonRow name="policy.json" json={policy.tour.json} />
        </>
      )}
    </Layout>
  );
}

function LoopView(props: Props) {
  const asked = useReply(engine, ask.loop(props.setup));
  const { reply } = asked;
  return (
    <Layout {...props} asked={asked} doing="Searching">
      {reply?.report && (
        <>
          <ReportView report={reply.report}>
            {reply.answer.stops.length > 0 && <TourMap tour={reply.answer} label="The loop on the map" />}
          </ReportView>
          <JsonRow name="loops.json" json={reply.answer.json} />
        </>
      )}
    </Layout>
  );
}

function LogView() {
  const [log, setLog] = useStored<UserFile[] | null>("market.log", null);
  const asked = useReply(engine, log ? ask.log(log) : undefined);
  return (
    <div class="desk">
      <div class="given">
        <h2>Log</h2>
        <FileZone
          label="Choose a log"
          onFiles={async (offered, signal) => {
            if (offered.length > 1) throw new Error("Give one log at a time.");
            setLog(await readAll(offered, signal));
          }}
        >
          Drop what <code>outwit market play --log</code> wrote.
        </FileZone>
        {log && <p class="note">{log[0]?.name}</p>}
        {asked.status.state === "failed" ? (
          <ProblemText problem={asked.status.problem} />
        ) : (
          <WorkStatus work={asked} doing="Refereeing" />
        )}
      </div>
      <div class={asked.reply && !asked.isCurrent ? "stale" : undefined}>
        {asked.reply ? (
          <Watch watched={asked.reply.answer} />
        ) : (
          <p>A log is refereed again, and then shown on its map.</p>
        )}
      </div>
    </div>
  );
}
