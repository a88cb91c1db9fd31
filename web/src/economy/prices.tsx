/** Prices that the user can edit. */

import { useState } from "preact/hooks";

import { problemOf } from "../engine/engine";
import type { Problem } from "../engine/messages";
import { TypedInput } from "../shared/controls";
import { counted } from "../shared/numbers";
import { type Column, Table } from "../shared/table";
import { ProblemText, useReply, WorkStatus } from "../shared/work";
import { ask, engine, type Price } from "./requests";
import type { Desk } from "./state";

function takeBack(desk: Desk, id: string): void {
  desk.setEdits((old) => Object.fromEntries(Object.entries(old).filter(([other]) => other !== id)));
}

/** Text that is no price stays in its field, with the library's message, and changes nothing. */
function PriceInput({ desk, price: { id, key, value, file } }: { desk: Desk; price: Price }) {
  const edited = desk.question.edits[id]?.price;
  const [typed, setTyped] = useState<{ text: string; problem?: Problem }>();
  async function enter(text: string): Promise<void> {
    setTyped({ text });
    try {
      if (text === "" || text === value) {
        takeBack(desk, id);
      } else {
        await engine.call(ask.typed(key, text));
        desk.setEdits((old) => ({ ...old, [id]: { key, price: text, file } }));
      }
      setTyped(undefined);
    } catch (error) {
      setTyped({ text, problem: problemOf(error) });
    }
  }
  return (
    <>
      <TypedInput
        class={edited === undefined ? "price" : "price edited"}
        aria-label={`Price of ${key}`}
        inputMode="decimal"
        value={typed?.text ?? edited ?? value}
        onChange={(text) => void enter(text)}
      />
      {typed?.problem && <ProblemText problem={typed.problem} />}
    </>
  );
}

/** All the prices, or some of them. */
export function Prices({ desk, ids }: { desk: Desk; ids?: string[] }) {
  const asked = useReply(engine, ask.prices(desk.question));
  const prices = asked.reply?.answer;
  // The prices of files that are gone must not be edited.
  if (!prices || !asked.isCurrent) return <WorkStatus work={asked} doing="Listing the prices" />;
  if (ids) {
    return (
      <div class="prices">
        {prices
          .filter(({ id }) => ids.includes(id))
          .map((price) => (
            <label key={price.id}>
              <span>
                {price.key} <small>for {price.wares}</small>
              </span>
              <PriceInput desk={desk} price={price} />
            </label>
          ))}
      </div>
    );
  }
  if (prices.length === 0) return <p>These files have no price to edit.</p>;
  const columns: Column<Price>[] = [
    { heading: "trade", text: (price) => price.key },
    { heading: "of", text: (price) => price.wares },
    {
      heading: "price",
      isNumber: true,
      text: (price) => price.value,
      rank: (price) => Number(price.value),
      cell: (price) => <PriceInput desk={desk} price={price} />,
    },
    { heading: "where", text: (price) => price.place },
  ];
  return (
    <>
      <p>Each number is as its file has it. Change one, and the verdict follows. Your own files are never changed.</p>
      <Table noun="price" columns={columns} rows={prices} name={(price) => price.key} />
    </>
  );
}

/** So many edits are listed one by one. */
const MOST_LISTED = 8;

/** The latest edits, each of which can be taken back. */
export function EditedPrices({ desk }: { desk: Desk }) {
  const edits = Object.entries(desk.question.edits);
  if (edits.length === 0) return null;
  return (
    <section>
      <h2>{counted(edits.length, "edited price")}</h2>
      <ul class="files">
        {edits.slice(-MOST_LISTED).map(([id, { key, price, file }]) => (
          <li key={id}>
            <div>
              <span>
                {key}: <b>{price}</b> <small>in {file.split("/").at(-1)}</small>
              </span>
              <button class="plain" aria-label={`Take back ${key}`} onClick={() => takeBack(desk, id)}>
                Take back
              </button>
            </div>
          </li>
        ))}
      </ul>
      {edits.length > 1 && <button onClick={() => desk.setEdits({})}>Take all back</button>}
    </section>
  );
}
