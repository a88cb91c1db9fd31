/** What lies on the table, as the user has told it. */

import type { Cost, Deck } from "./requests";

export interface Seat {
  board: string;
  stages: number;
  cards: string[];
}

export const SEATS = { left: "Left", you: "You", right: "Right" };

export type SeatName = keyof typeof SEATS;

export interface Table extends Record<SeatName, Seat> {
  edition: number;
  /** `null` if it is not counted. */
  gold: number | null;
  age: number;
  hand: string[];
}

export const EXAMPLE: Table = {
  edition: 1,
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

/** A cleared table in another edition. Each seat gets the board that has its own board's place in the list. */
export function inEdition(table: Table, edition: number, from: Deck, to: Deck): Table {
  const reseated = ({ board, ...rest }: Seat): Seat => {
    const place = from.civilizations.findIndex(({ name }) => name === board);
    return { ...rest, board: (to.civilizations[place] ?? to.civilizations[0])?.name ?? board };
  };
  const { left, you, right } = table;
  return cleared({ ...table, edition, left: reseated(left), you: reseated(you), right: reseated(right) });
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
