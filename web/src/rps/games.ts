/** The game under way, and those recorded before it. */

import { useEffect } from "preact/hooks";

import { freshSeed } from "../shared/controls";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { ask, engine, type Opponent, type Play, type Round, type Variant } from "./requests";

/** A move is stored at once, and its round when the engine has answered. */
interface Game extends Play {
  rounds: Round[];
}

interface Recorded {
  variant: Variant;
  rounds: Round[];
}

const FIRST: Game = { variant: "classic", against: "reader", seed: 0, moves: [], rounds: [] };
const NONE: Recorded[] = [];

/** Keys, as someone who dislikes repeating a move might press them. */
const EXAMPLE_MOVES = Array.from("rpsrpsprpsrprspsrpsrpsrrpspsrpsrpsrsprps");

export type Games = ReturnType<typeof useGames>;

export function useGames() {
  const [game, setGame] = useStored("rps.game", FIRST);
  const [recorded, setRecorded] = useStored("rps.recorded", NONE);
  const [program, setProgram] = useStored<Exclude<Opponent, string> | null>("rps.program", null);
  const { variant } = game;
  const isExample = game.moves.length === 0 && recorded.length === 0;
  const asked = useReply(engine, ask.play(isExample ? { ...game, seed: 1, moves: EXAMPLE_MOVES } : game));

  const answered = asked.isCurrent && !isExample ? asked.reply?.answer.rounds : undefined;
  useEffect(() => {
    if (!answered || answered.length <= game.rounds.length) return;
    setGame((old) => (old.seed === game.seed ? { ...old, rounds: answered } : old));
  }, [answered, game, setGame]);

  /** Records the game under way, and begins another. */
  function begin(changes: { variant?: Variant; against?: Opponent } = {}): void {
    if (typeof game.against !== "string") setProgram(game.against);
    if (game.rounds.length > 0) setRecorded((old) => [...old, { variant, rounds: game.rounds }]);
    setGame({ ...game, ...changes, seed: 0, moves: [], rounds: [] });
  }

  /** The seed is drawn with the first move, so nothing that was shown before gives the opponent away. */
  function play(move: string): void {
    setGame((old) => ({ ...old, seed: old.moves.length > 0 ? old.seed : freshSeed(), moves: [...old.moves, move] }));
  }

  const all = [...recorded, game]
    .filter((one) => one.variant === variant && one.rounds.length > 0)
    .map((one) => one.rounds);

  /** Leaves out the games that are recorded already, and returns how many those are. */
  function add(games: Round[][]): number {
    const known = new Set(all.map((rounds) => JSON.stringify(rounds)));
    const fresh = games.filter((rounds) => !known.has(JSON.stringify(rounds)));
    setRecorded((old) => [...old, ...fresh.map((rounds) => ({ variant, rounds }))]);
    return games.length - fresh.length;
  }

  return {
    game,
    /** The user's program that is played, or was last. */
    program: typeof game.against === "string" ? program : game.against,
    asked,
    isExample,
    begin,
    play,
    /** Those of today's variant, with the one under way. */
    all,
    add,
    forget: () => {
      setRecorded((old) => old.filter((one) => one.variant !== variant));
      setGame({ ...game, seed: 0, moves: [], rounds: [] });
    },
  };
}
