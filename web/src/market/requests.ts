/** The engine's commands about the market; see src/api/desk/market.rs and seat.rs. */

import { Engine, type Request } from "../engine/engine";
import type { UserFile } from "../engine/messages";

export const engine = new Engine();

/** A built-in world's name, or the files of one. */
export type World = string | UserFile[];

export interface Setup {
  world: World;
  level: number;
  max_time: number;
  players: string[];
  seed: number;
}

export type Point = [x: number, y: number];

export interface WorldMap {
  size: Point;
  radius: number;
  /** By the index of the exchange. */
  spots: Record<string, { at: Point; name: string; label: string | null }>;
  elsewhere: Point | null;
  roads: { from: number; to: number; path: string; is_taken: boolean }[];
}

export interface Frame {
  time: number;
  story: string;
  road: [from: number, to: number] | null;
  thefts: { thief: number; victim: number; story: string }[];
  places: (number | null)[];
  wealth: number[];
  values: number[];
}

export interface Film {
  /** Who wins, were the game to end at its last frame. */
  headline: string;
  map: WorldMap;
  seats: { label: string; colour: number }[];
  swiper: number | null;
  currency: string;
  max_time: number;
  goods: string[];
  stride: number;
  frames: Frame[];
}

export interface Watched {
  film: Film;
  json: string;
}

export type Move = { trade: number; times: number } | { pass: number };

export interface Offer {
  name: string | null;
  terms: string;
  to: number;
  leads_to: string;
  payable: number | null;
  most: number;
}

export interface Turn {
  time: number;
  at: string;
  goods: { name: string; held: string; value: string; left: string | null }[];
  offers: Offer[];
}

export interface Seated extends Watched {
  news: [time: number, story: string][];
  untold: number;
  turn: Turn | null;
}

export interface Tour {
  map: WorldMap;
  stops: { from: number; to: number; at: string; name: string | null; terms: string; leads_to: string }[];
  json: string;
}

export function nameOf(world: World): string {
  return typeof world === "string" ? world : world.map(({ name }) => name).join(", ");
}

function about<T>(command: string, world: World, more: object): Request<T> {
  if (typeof world === "string") return { command, arguments: { world, ...more }, files: NO_FILES };
  return { command, arguments: { world: world.map(({ name }) => name), ...more }, files: world };
}

const NO_FILES: UserFile[] = [];

export const ask = {
  choices: (): Request<{ worlds: string[]; strategies: string[] }> => ({
    command: "page.market.choices",
    arguments: {},
  }),
  /** Fails unless the world can be read. */
  open: (world: World) => about<null>("page.market.open", world, {}),
  watch: ({ world, ...seats }: Setup) => about<Watched>("page.market.watch", world, seats),
  log: (files: UserFile[]): Request<Watched> => ({
    command: "page.market.log",
    arguments: { log: files[0]?.name },
    files,
  }),
  sit: ({ world, ...seats }: Setup, moves: Move[]) => about<Seated>("page.market.sit", world, { ...seats, moves }),
  tournament: ({ world, ...seats }: Setup, games: number) => ({
    ...about<unknown>("market.simulate", world, { ...seats, games }),
    withReport: true,
  }),
  policy: ({ world, max_time }: Setup) => {
    return about<{ tour: Tour; value: string; is_optimal: boolean }>("page.market.policy", world, { max_time });
  },
  loop: ({ world }: Setup) => ({ ...about<Tour>("page.market.loop", world, {}), withReport: true }),
};
