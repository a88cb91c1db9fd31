/** The three seats at a glance, and the user's gold. */

import { counted } from "../shared/numbers";
import type { Deck } from "./requests";
import { type Seat, type SeatName, SEATS, type Table } from "./table";
import { Units } from "./units";

/** What is printed on the board, the built stages and the cards. */
function printedUnits(deck: Deck, seat: Seat): string[] {
  const board = deck.civilizations.find(({ name }) => name === seat.board);
  const cards = deck.cards.filter(({ name }) => seat.cards.includes(name));
  const built = [...(board?.stages.slice(0, seat.stages) ?? []), ...cards];
  return [...(board?.produces ? [board.produces] : []), ...built.flatMap((card) => card.produces ?? [])];
}

export function Seats({ deck, table, onOpen }: { deck: Deck; table: Table; onOpen: (seat: SeatName) => void }) {
  return (
    <div class="seats" role="group" aria-label="The table">
      {(Object.keys(SEATS) as SeatName[]).map((name) => (
        <button key={name} class={name} aria-haspopup="dialog" onClick={() => onOpen(name)}>
          <span class="caption">{SEATS[name]}</span> <b>{table[name].board}</b>{" "}
          <Units units={printedUnits(deck, table[name])} />{" "}
          <small>
            {counted(table[name].cards.length, "card")}
            {table[name].stages > 0 && `, ${counted(table[name].stages, "stage")}`}
          </small>{" "}
          <span class="change">Change</span>
        </button>
      ))}
    </div>
  );
}

/** Below 0 lies "any", where gold is not counted. */
export function Gold({ gold, onChange }: { gold: number | null; onChange: (gold: number | null) => void }) {
  return (
    <div class="purse" role="group" aria-label="Your gold">
      <button aria-label="Less gold" disabled={gold === null} onClick={() => onChange(gold ? gold - 1 : null)}>
        −
      </button>
      <output>
        <b>{gold ?? "any"}</b> gold
      </output>
      <button aria-label="More gold" onClick={() => onChange((gold ?? 0) + 1)}>
        +
      </button>
    </div>
  );
}
