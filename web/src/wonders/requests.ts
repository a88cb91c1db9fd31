/** The engine's commands about 7 Wonders; see src/api/wonders.rs. */

import { Engine, type Request } from "../engine/engine";
import type { Table } from "./table";

export const engine = new Engine();

export interface Card {
  name: string;
  age?: number[];
  needs?: string[];
  gold?: number;
  /** Units, such as `wood` or `wood/clay`. */
  produces?: string[];
}

export interface Board {
  name: string;
  produces?: string;
  stages: Card[];
}

export interface Deck {
  cards: Card[];
  civilizations: Board[];
}

export interface Payment {
  left: number;
  right: number;
  bank: number;
  buys: { resource: string; from: "left" | "right" }[];
}

export interface Cost {
  card: string;
  cost: number | null;
  chained_from?: string;
  buildable: boolean;
  reason?: string;
  payments: Payment[];
}

export interface Costs {
  options: Cost[];
  stage?: Cost;
}

function position({ edition, you, left, right, gold }: Table) {
  return {
    edition,
    gold,
    civilization: you.board,
    stages: you.stages,
    cards: you.cards,
    left_civilization: left.board,
    left_stages: left.stages,
    left_cards: left.cards,
    right_civilization: right.board,
    right_stages: right.stages,
    right_cards: right.cards,
  };
}

export const ask = {
  deck: (edition: number): Request<Deck> => ({ command: "wonders.cards", arguments: { edition } }),
  /** Of the hand or, with none, of every card of the age. */
  costs: (table: Table): Request<Costs> => ({
    command: "wonders.options",
    arguments: { ...position(table), ...(table.hand.length > 0 ? { hand: table.hand } : { age: table.age }) },
  }),
};
