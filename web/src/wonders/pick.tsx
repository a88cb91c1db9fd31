/** Sheets over the page, on which a seat or the hand is picked. Every tap counts at once. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Select, Tabs } from "../shared/controls";
import { counted } from "../shared/numbers";
import type { Card, Deck } from "./requests";
import type { Seat, SeatName, Table } from "./table";
import { Units } from "./units";

const TITLES = { left: "Your left neighbour", you: "Your city", right: "Your right neighbour" };

interface Props {
  deck: Deck;
  table: Table;
  onChange: (changes: Partial<Table>) => void;
  onClose: () => void;
}

export function HandSheet({ deck, table: { age, hand }, onChange, onClose }: Props) {
  const pick = (picked: string[]) => onChange({ hand: picked });
  const cards = deck.cards.filter((card) => card.age?.includes(age) || hand.includes(card.name));
  return (
    <Sheet title="Your hand" picked={hand} onPick={pick} onClose={onClose}>
      <AgeTabs deck={deck} age={age} onChange={(other) => onChange({ age: other })} />
      <Cards cards={cards} picked={hand} onPick={pick} />
    </Sheet>
  );
}

export function SeatSheet({ deck, table, name, onChange, onClose }: Props & { name: SeatName }) {
  const [age, setAge] = useState(table.age);
  const seat = table[name];
  const change = (changes: Partial<Seat>) => onChange({ [name]: { ...seat, ...changes } });
  const pick = (cards: string[]) => change({ cards });
  const stagesOf = (board: string) => deck.civilizations.find((one) => one.name === board)?.stages.length ?? 0;
  const cards = deck.cards.filter((card) => (name === "you" ? card.age?.includes(age) : card.produces));
  return (
    <Sheet title={TITLES[name]} picked={seat.cards} onPick={pick} onClose={onClose}>
      <div class="pair">
        <Select
          label="Board"
          value={seat.board}
          choices={deck.civilizations.map((board) => board.name)}
          onChange={(board) => change({ board, stages: Math.min(seat.stages, stagesOf(board)) })}
        />
        <Select
          label="Stages built"
          value={seat.stages}
          choices={Array.from({ length: stagesOf(seat.board) + 1 }, (_, stages) => stages)}
          onChange={(stages) => change({ stages })}
        />
      </div>
      {name === "you" ? (
        <AgeTabs deck={deck} age={age} onChange={setAge} />
      ) : (
        <p class="note">Of their cards, only those that produce are listed.</p>
      )}
      <Cards cards={cards} picked={seat.cards} onPick={pick} />
    </Sheet>
  );
}

export function AgeTabs({ deck, age, onChange }: { deck: Deck; age: number; onChange: (age: number) => void }) {
  const ages = [...new Set(deck.cards.flatMap((card) => card.age ?? []))].sort((a, b) => a - b);
  return <Tabs label="Age" value={age} choices={ages.map((one) => [one, `Age ${one}`] as const)} onChange={onChange} />;
}

interface Picking {
  picked: string[];
  onPick: (picked: string[]) => void;
}

/** In the order of the alphabet, as a card is looked for by the name on it. */
function Cards({ cards, picked, onPick }: Picking & { cards: Card[] }) {
  const toggle = (name: string) => {
    onPick(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]);
  };
  return (
    <div class="cards" role="group" aria-label="Cards">
      {cards
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map(({ name, produces }) => (
          <button key={name} aria-label={name} aria-pressed={picked.includes(name)} onClick={() => toggle(name)}>
            {name}
            {produces && <Units units={produces} />}
          </button>
        ))}
    </div>
  );
}

interface SheetProps extends Picking {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

function Sheet({ title, picked, onPick, onClose, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="sheet" aria-label={title} onClose={onClose}>
      <div class="leaf">
        <h2 class="headline" tabIndex={-1} autofocus>
          {title}
        </h2>
        {children}
      </div>
      <form method="dialog">
        <span>{counted(picked.length, "card")}</span>
        <button type="button" disabled={picked.length === 0} onClick={() => onPick([])}>
          Clear
        </button>
        <button class="primary">Done</button>
      </form>
    </dialog>
  );
}
