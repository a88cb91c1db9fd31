/** The world, the rules and the seats. */

import { freshSeed, Select, WholeField } from "../shared/controls";
import { FileZone, readAll } from "../shared/files";
import type { Setter } from "../shared/storage";
import { useReply } from "../shared/work";
import { ask, engine, nameOf, type Setup } from "./requests";

const LEVELS = [
  [0, "0: one exchange"],
  [1, "1: travel"],
  [2, "2: the same as 1"],
  [3, "3: and scarce goods"],
  [4, "4: and theft"],
  [5, "5: all the rules"],
] as const;

export interface Props {
  setup: Setup;
  setSetup: Setter<Setup>;
}

export function WorldFields({ setup, setSetup }: Props) {
  const worlds = useReply(engine, ask.choices()).reply?.answer.worlds ?? [];
  const choices = typeof setup.world === "string" ? worlds : [["", nameOf(setup.world)] as const, ...worlds];
  return (
    <section>
      <h2>World</h2>
      <Select
        label="World"
        value={typeof setup.world === "string" ? setup.world : ""}
        choices={choices}
        onChange={(world) => setSetup((old) => ({ ...old, world: world || old.world }))}
      />
      <FileZone
        label="Open a world"
        onFiles={async (offered, signal) => {
          const world = await readAll(offered, signal);
          await engine.call(ask.open(world), { signal });
          setSetup((old) => ({ ...old, world }));
        }}
      >
        Or drop your own: TOML, JSON, or sheets.
      </FileZone>
    </section>
  );
}

export function GameFields({ setup, setSetup, title }: Props & { title: string }) {
  const strategies = useReply(engine, ask.choices()).reply?.answer.strategies ?? [];
  const change = (part: Partial<Setup>) => setSetup((old) => ({ ...old, ...part }));
  const { players } = setup;
  return (
    <section>
      <h2>Game</h2>
      <Select label="Level" value={setup.level} choices={LEVELS} onChange={(level) => change({ level })} />
      <div class="pair">
        <WholeField label="Length" min={1} value={setup.max_time} onChange={(max_time) => change({ max_time })} />
        <WholeField label="Seed" value={setup.seed} onChange={(seed) => change({ seed })} />
      </div>
      <button onClick={() => change({ seed: freshSeed() })}>Draw a seed</button>
      <h2>{title}</h2>
      <ul class="files">
        {players.map((player, seat) => (
          <li key={seat}>
            <div>
              <span>{player}</span>
              <button
                class="plain"
                aria-label={`Remove ${player}`}
                disabled={players.length === 1}
                onClick={() => change({ players: players.toSpliced(seat, 1) })}
              >
                Remove
              </button>
            </div>
          </li>
        ))}
      </ul>
      <div class="row strategies" role="group" aria-label="Add a teddy">
        {strategies.map((strategy) => (
          <button
            key={strategy}
            aria-label={`Add ${strategy}`}
            onClick={() => change({ players: [...players, strategy] })}
          >
            + {strategy}
          </button>
        ))}
      </div>
    </section>
  );
}
