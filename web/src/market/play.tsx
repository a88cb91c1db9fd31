/** The user's game. Once it has begun it keeps its own setup, so that nothing chosen elsewhere loses it. */

import { counted } from "../shared/numbers";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Layout } from "./layout";
import { ask, engine, type Move, nameOf, type Setup } from "./requests";
import { Seat } from "./seat";
import { GameFields, type Props, WorldFields } from "./setup";

interface Game {
  setup: Setup;
  moves: Move[];
}

export function PlayView(props: Props) {
  const [begun, setBegun] = useStored<Game | null>("market.game", null);
  const [left, setLeft] = useStored<Game | null>("market.game-aside", null);
  const { setup, moves } = begun ?? { setup: props.setup, moves: [] };
  const asked = useReply(engine, ask.sit(setup, moves));
  const play = (move: Move) => setBegun({ setup, moves: [...moves, move] });
  const leave = () => {
    setLeft(begun);
    setBegun(null);
  };
  const given = begun ? (
    <section>
      <h2>Your game</h2>
      <p>
        {nameOf(setup.world)}, level {setup.level}, seed {setup.seed}. You have made {counted(moves.length, "move")}.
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
      <WorldFields {...props} />
      <GameFields {...props} title="Your rivals" />
    </>
  );
  return (
    <Layout asked={asked} doing="Your rivals are playing" given={given}>
      {asked.reply && <Seat seated={asked.reply.answer} onMove={asked.isCurrent ? play : undefined} />}
    </Layout>
  );
}
