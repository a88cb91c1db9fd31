/** The engine's commands about the puzzles; see src/api/puzzles.rs and src/api/desk/puzzles.rs. */

import { Engine, type Request } from "../engine/engine";

export const engine = new Engine();

/** The search for the fewest squares can take seconds, in which a person goes on tiling. */
export const slowEngine = new Engine();

export interface Visit {
  state: string;
  frontier: string[];
  frontier_complete: boolean;
  held: number;
}

export interface Outcome {
  method: string;
  path: string[];
  moves: number;
  best: boolean;
  trace: { visits: Visit[]; complete: boolean };
}

export interface Diagram {
  columns: number;
  states: Record<number, { name: string; column: number; layer: number }>;
  moves: [from: number, to: number, points: string][];
}

export interface Searched {
  /** Holds `{ methods: Outcome[] }`. */
  json: string;
  /** Of each method, with every digit. */
  points: string[];
  diagram: Diagram | null;
}

export interface Size {
  width: number;
  height: number;
}

export type Tile = [x: number, y: number, side: number];

export interface Gaps {
  /** By row, then column: the largest square that fits with its top left corner there. */
  room: number[][];
  open: number;
}

export interface Tilings {
  greedy: { count: number };
  best: { count: number; proven: boolean };
}

export interface Payment {
  count: number;
  coins: Record<string, number>;
}

export interface Change {
  amount: number;
  system: number[];
  greedy: Payment | null;
  best: Payment | null;
  ways: string | null;
  counterexample: number | null;
}

export interface Wall {
  work: string;
  /** The bottom row first. */
  rows: number[][];
}

export interface Walls {
  json: string;
  as_given: Wall;
  greedy: Wall;
  exact: Wall | null;
  most_bricks: number;
}

export interface Shares {
  json: string;
  budgets: number[];
  greedy: number[] | null;
  exact: number[] | null;
  most_givers: number;
  highest_price: number;
}

function request<T>(command: string, given: object, withReport = false): Request<T> {
  return { command, arguments: given, withReport };
}

export const ask = {
  example: () => request<string>("page.puzzles.example", {}),
  search: (given: { text: string; width: number; seed: number }) =>
    request<Searched>("page.puzzles.search", given, true),
  lay: (size: Size, tiles: Tile[]) => request<Gaps>("page.puzzles.lay", { ...size, tiles }),
  squares: (size: Size) => request<Tilings>("puzzles.squares", size, true),
  coins: (given: { amount: number; coins: string }) => request<Change>("puzzles.coins", given),
  wall: (given: { row: number; masses: string }) => request<Walls>("page.puzzles.wall", given),
  gift: (given: { price: number; budgets: string }) => request<Shares>("page.puzzles.gift", given),
};
