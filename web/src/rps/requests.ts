/** The engine's commands about rock-paper-scissors; see src/api/rps/ and src/api/desk/rps.rs. */

import exampleGames from "../../../examples/rps/games.csv";
import { Engine, type Request } from "../engine/engine";
import type { UserFile } from "../engine/messages";
import { textFile } from "../shared/files";

export const engine = new Engine();

export type Variant = "classic" | "spock";

/** `own` is the person's move. */
export interface Round {
  own: string;
  opponent: string;
}

/** A built-in player's name, or a program. */
export type Opponent = string | { name: string; program: string };

export interface Move {
  name: string;
  key: string;
  beats: string[];
}

export interface Choices {
  moves: Move[];
  players: string[];
}

export interface Summary {
  against: string;
  score: number;
  wins: number;
  draws: number;
  losses: number;
  rounds: Round[];
  habits: { habit: string; times: number; out_of: number; chance: number }[];
}

export interface Settings {
  fitness: "humans" | "tournament";
  population: number;
  generations: number;
  max_rules: number;
  seed: number;
}

export interface Evolution {
  best: string;
  history: unknown[];
}

export interface Play {
  variant: Variant;
  against: Opponent;
  seed: number;
  moves: string[];
}

const EXAMPLE_GAMES = [textFile("games.csv", exampleGames)];

/** Named by their numbers, as in the CSV file. */
function written(games: Round[][]) {
  return games.map((rounds, index) => ({
    name: String(index + 1),
    rounds: rounds.map(({ own, opponent }) => [own, opponent]),
  }));
}

export const ask = {
  choices: (variant: Variant): Request<Choices> => ({ command: "page.rps.choices", arguments: { variant } }),
  play: ({ variant, against, seed, moves }: Play): Request<Summary> => ({
    command: "rps.play",
    arguments: { variant, against, seed, moves },
  }),
  /** The leading `./` keeps a file that is named `rock` from meaning the built-in player. */
  program: (variant: Variant, { name, bytes }: UserFile): Request<{ program: string }> => {
    const path = name.includes(".") ? name : `./${name}`;
    return { command: "rps.program", arguments: { variant, program: path }, files: [{ name: path, bytes }] };
  },
  read: (variant: Variant, files: UserFile[]): Request<Round[][]> => ({
    command: "page.rps.read",
    arguments: { variant, humans: files.map(({ name }) => name) },
    files,
  }),
  csv: (variant: Variant, games: Round[][]): Request<string> => ({
    command: "page.rps.csv",
    arguments: { variant, humans: written(games) },
  }),
  /** With no game, the example's are used. */
  evolve: (variant: Variant, games: Round[][], settings: Settings, until: number): Request<Evolution> => ({
    command: "page.rps.evolve",
    arguments: { variant, humans: games.length > 0 ? written(games) : "games.csv", ...settings, until },
    files: EXAMPLE_GAMES,
    withReport: true,
  }),
};
