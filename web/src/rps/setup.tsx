/** Whom to play, in which variant; and the games recorded so far. */

import { useState } from "preact/hooks";

import { Select } from "../shared/controls";
import { Download } from "../shared/download";
import { FileZone, type Offered, readAll } from "../shared/files";
import { counted } from "../shared/numbers";
import { Warnings } from "../shared/work";
import type { Games } from "./games";
import { ask, engine, type Variant } from "./requests";

const VARIANTS = [
  ["classic", "Rock, paper, scissors"],
  ["spock", "With lizard and Spock"],
] as const;

/** Stands for a program in the list of players, where no built-in can have this name. */
const OWN_PROGRAM = "";

export function VariantField({ games }: { games: Games }) {
  // An opponent that cannot play the other variant gives way to the usual one.
  const choose = (variant: Variant) => {
    engine.call(ask.play({ ...games.game, variant, moves: [] })).then(
      () => games.begin({ variant }),
      () => games.begin({ variant, against: "reader" }),
    );
  };
  return <Select label="Variant" value={games.game.variant} choices={VARIANTS} onChange={choose} />;
}

export function OpponentFields({ games, players }: { games: Games; players: string[] }) {
  const { against, variant } = games.game;
  const isBuiltIn = typeof against === "string";
  async function openProgram(offered: Offered[], signal: AbortSignal): Promise<void> {
    const [file, another] = await readAll(offered, signal);
    if (!file || another) throw new Error("Give one program at a time.");
    const { program } = (await engine.call(ask.program(variant, file))).answer;
    games.begin({ against: { name: file.name, program } });
  }
  return (
    <section>
      <h2>Game</h2>
      <Select
        label="Opponent"
        value={isBuiltIn ? against : OWN_PROGRAM}
        choices={games.program ? [...players, [OWN_PROGRAM, games.program.name]] : players}
        onChange={(name) => games.begin({ against: name === OWN_PROGRAM && games.program ? games.program : name })}
      />
      <VariantField games={games} />
      <FileZone label="Choose a program" onFiles={openProgram}>
        Or play a program of rules, from a <code>.rps</code> file.
      </FileZone>
    </section>
  );
}

export function Recordings({ games }: { games: Games }) {
  const [isAsking, setAsking] = useState(false);
  const [warnings, setWarnings] = useState<string[]>([]);
  const { all, game } = games;
  const rounds = all.reduce((sum, one) => sum + one.length, 0);
  const csv = async () => (await engine.call(ask.csv(game.variant, all))).answer;
  async function add(offered: Offered[], signal: AbortSignal): Promise<void> {
    setWarnings([]);
    const read = await engine.call(ask.read(game.variant, await readAll(offered, signal)));
    const repeats = games.add(read.answer);
    setWarnings([
      ...read.warnings,
      ...(repeats > 0 ? [`Left out ${counted(repeats, "game")} that you have already.`] : []),
    ]);
  }
  function forget(): void {
    games.forget();
    setAsking(false);
  }
  return (
    <section>
      <h2>Your games</h2>
      {all.length === 0 ? (
        <p>None in this variant yet. Every round that you play is recorded.</p>
      ) : (
        <>
          <p>
            {counted(rounds, "round")} in {counted(all.length, "game")}.
          </p>
          <div class="row">
            <Download name="games.csv" content={csv}>
              CSV
            </Download>
            <button aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
              {isAsking ? "Keep them" : "Forget them…"}
            </button>
            {isAsking && <button onClick={forget}>Forget for good</button>}
          </div>
        </>
      )}
      <FileZone label="Add games" onFiles={add}>
        Drop a CSV file of games that were recorded elsewhere.
      </FileZone>
      <Warnings warnings={warnings} />
    </section>
  );
}
