/** What lies on the table, as the user has told it. */

import type { Cost } from "./requests";

export interface Seat {
  board: string;
  stages: number;
  cards: string[];
}

export const SEATS = { left: "Left", you: "You", right: "Right" };

export type SeatName = keyof typeof SEATS;

export interface Table extends Record<SeatName, Seat> {
  /** `null` if it is not counted. */
  gold: number | null;
  age: number;
  hand: string[];
}

export const EXAMPLE: Table = {
  left: { board: "Rhodes A", stages: 0, cards: ["Timber Yard", "Loom"] },
  you: { board: "Giza A", stages: 0, cards: ["West Trading Post", "Clay Pool", "Scriptorium"] },
  right: { board: "Ephesus A", stages: 0, cards: ["Quarry", "Lumber Yard"] },
  gold: 5,
  age: 2,
  hand: ["Aqueduct", "Caravansery", "Library", "Sawmill", "Temple"],
};

/** The same boards, with nothing built. */
export function cleared({ left, you, right, ...rest }: Table): Table {
  const bare = ({ board }: Seat) => ({ board, stages: 0, cards: [] });
  return { ...rest, left: bare(left), you: bare(you), right: bare(right), gold: null, age: 1, hand: [] };
}

/** After the user has built a card or a stage at its least cost, and has passed the hand on. */
export function afterBuilding(table: Table, { card, cost }: Cost, isStage: boolean): Table {
  const { you, gold } = table;
  return {
    ...table,
    you: isStage ? { ...you, stages: you.stages + 1 } : { ...you, cards: [...you.cards, card] },
    gold: gold === null ? null : gold - (cost ?? 0),
    hand: [],
  };
}
