import "./market.css";

import { Tabs, WholeField } from "../shared/controls";
import { Download, JsonRow } from "../shared/download";
import { counted } from "../shared/numbers";
import { ReportView } from "../shared/report";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Layout } from "./layout";
import { LogView } from "./log";
import { PlayView } from "./play";
import { ask, engine, type Setup } from "./requests";
import { GameFields, type Props, WorldFields } from "./setup";
import { Stops, TourMap } from "./tour";
import { Watch } from "./watch";

const EXAMPLE: Setup = { world: "sicily", level: 5, max_time: 300, players: ["loop", "greedy", "random"], seed: 1 };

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

function WatchView(props: Props) {
  const asked = useReply(engine, ask.watch(props.setup));
  const given = (
    <>
      <WorldFields {...props} />
      <GameFields {...props} title="Teddies" />
    </>
  );
  return (
    <Layout asked={asked} doing="Playing" given={given}>
      {asked.reply && <Watch watched={asked.reply.answer} />}
    </Layout>
  );
}

function TournamentView(props: Props) {
  const [games, setGames] = useStored("market.games", 200);
  const asked = useReply(engine, ask.tournament(props.setup, games));
  const { reply } = asked;
  const given = (
    <>
      <WorldFields {...props} />
      <GameFields {...props} title="Teddies" />
      <WholeField label="Games" min={1} value={games} onChange={setGames} />
    </>
  );
  return (
    <Layout asked={asked} doing={`Playing ${counted(games, "game")}`} given={given}>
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
  const given = (
    <>
      <WorldFields {...props} />
      <section>
        <h2>Game</h2>
        <WholeField label="Length" min={1} value={props.setup.max_time} onChange={setLength} />
      </section>
    </>
  );
  return (
    <Layout asked={asked} doing="Searching" given={given}>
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
    <Layout asked={asked} doing="Searching" given={<WorldFields {...props} />}>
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
