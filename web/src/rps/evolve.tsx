/** An evolution against the person's games, shown as it goes. */

import { useEffect, useState } from "preact/hooks";

import type { Reply } from "../engine/engine";
import { freshSeed, Select, WholeField } from "../shared/controls";
import { Download } from "../shared/download";
import { grouped } from "../shared/numbers";
import { ReportView } from "../shared/report";
import { useStored } from "../shared/storage";
import { useWork, WorkStatus } from "../shared/work";
import type { Games } from "./games";
import { ask, engine, type Evolution, type Round, type Settings, type Variant } from "./requests";
import { Recordings, VariantField } from "./setup";

const USUAL: Settings = { fitness: "humans", population: 100, generations: 50, max_rules: 20, seed: 1 };

const FITNESSES = [
  ["humans", "Beating the recorded games"],
  ["tournament", "Beating each other"],
] as const;

/** The run is drawn at most so many times, each for at least so many milliseconds, so that it can be watched. */
const MOST_DRAWINGS = 100;
const LEAST_PAUSE = 30;

/** The last run, which outlasts a look at another view. The worker holds it too, so it goes on from there. */
let lastRun: { key: string; until: number; reply: Reply<Evolution> } | undefined;

/** Runs anew whenever its arguments change. A run that is stopped keeps the generation that it reached. */
function useEvolution(variant: Variant, games: Round[][], settings: Settings) {
  const work = useWork();
  const [reply, setReply] = useState<Reply<Evolution>>();
  const key = JSON.stringify([variant, games, settings]);
  useEffect(() => {
    const reached = () => (lastRun?.key === key ? lastRun : undefined);
    setReply(reached()?.reply);
    work.start(async ({ signal, onProgress }) => {
      const total = settings.generations;
      for (let until = reached()?.until ?? 1; ; until += Math.ceil(total / MOST_DRAWINGS)) {
        const pause = new Promise((resolve) => setTimeout(resolve, LEAST_PAUSE));
        lastRun = { key, until, reply: await engine.call(ask.evolve(variant, games, settings, until), { signal }) };
        setReply(lastRun.reply);
        if (until >= total) return;
        onProgress({ done: until, total });
        await pause;
        signal.throwIfAborted();
      }
    });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for the arguments
  }, [key]);
  return { work, reply };
}

export function EvolveView({ games, onPlay }: { games: Games; onPlay: (program: string) => void }) {
  const [settings, setSettings] = useStored("rps.evolution", USUAL);
  const { work, reply } = useEvolution(games.game.variant, games.all, settings);
  const change = (changes: Partial<Settings>) => setSettings((old) => ({ ...old, ...changes }));
  const whole = (label: string, name: Exclude<keyof Settings, "fitness">) => (
    <WholeField label={label} value={settings[name]} onChange={(value) => change({ [name]: value })} />
  );
  return (
    <div class="desk answer-first">
      <div class="given">
        <section>
          <h2>Evolution</h2>
          <VariantField games={games} />
          <Select
            label="Select programs for"
            value={settings.fitness}
            choices={FITNESSES}
            onChange={(fitness) => change({ fitness })}
          />
          <div class="pair">
            {whole("Programs", "population")}
            {whole("Generations", "generations")}
            {whole("Most rules", "max_rules")}
            {whole("Seed", "seed")}
          </div>
          <button onClick={() => change({ seed: freshSeed() })}>Another seed</button>
        </section>
        <Recordings key={games.game.variant} games={games} />
      </div>
      <div>
        <WorkStatus work={work} doing="Evolving" />
        {reply?.report && (
          <>
            <ReportView report={reply.report}>
              <div class="row">
                <button class="primary" onClick={() => onPlay(reply.answer.best)}>
                  Play this program
                </button>
                <Download name="best.rps" content={() => reply.answer.best}>
                  Download it
                </Download>
              </div>
              <p>
                Generation {grouped(reply.answer.history.length)} of {grouped(settings.generations)}, against{" "}
                {games.all.length > 0
                  ? "your games. A part of them is held out, to judge the program."
                  : "an example's made-up players. Play a game, and it evolves against you."}
              </p>
            </ReportView>
            <div class="row">
              <Download name="evolution.html" content={() => reply.report ?? ""}>
                Report
              </Download>
              <Download name="evolution.json" content={() => reply.json}>
                JSON
              </Download>
            </div>
          </>
        )}
      </div>
    </div>
  );
}
