import "./wonders.css";

import { useState } from "preact/hooks";

import { Select } from "../shared/controls";
import { Download } from "../shared/download";
import { counted } from "../shared/numbers";
import { type Setter, useStored } from "../shared/storage";
import { Fading, useReply, useWork, WorkStatus } from "../shared/work";
import { CostList } from "./costs";
import { AgeTabs, HandSheet, SeatSheet } from "./pick";
import { ask, type Cost, type Costs, type Deck, engine } from "./requests";
import { Gold, Seats } from "./seats";
import { afterBuilding, cleared, EXAMPLE, inEdition, type SeatName, type Table } from "./table";

const EDITIONS = [
  [1, "First, with boards A and B"],
  [2, "Second, with boards Day and Night"],
] as const;

export function Wonders() {
  const [table, setTable] = useStored("wonders.table", EXAMPLE);
  const asked = useReply(engine, ask.deck(table.edition));
  return asked.reply ? (
    <Beside deck={asked.reply.answer} table={table} setTable={setTable} />
  ) : (
    <WorkStatus work={asked} doing="Opening the deck" />
  );
}

function headline({ options }: Costs, { hand, age }: Table): string {
  const buildable = options.filter((cost) => cost.buildable).length;
  const cards = counted(options.length, "card");
  return `You can build ${buildable} of ${hand.length > 0 ? `your ${cards}` : `the ${cards} of age ${age}`}`;
}

function Beside({ deck, table, setTable }: { deck: Deck; table: Table; setTable: Setter<Table> }) {
  const [sheet, setSheet] = useState<SeatName | "hand">();
  const [done, setDone] = useState<{ words: string; before: Table }>();
  const asked = useReply(engine, ask.costs(table));
  const { reply } = asked;
  const switching = useWork();

  function change(changes: Partial<Table>): void {
    setDone(undefined);
    setTable((old) => ({ ...old, ...changes }));
  }

  /** A change of many things at once, which can be taken back. */
  function act(words: string, next: Table): void {
    setDone({ words, before: table });
    setTable(next);
    window.scrollTo({ top: 0 });
  }

  function build(cost: Cost, isStage: boolean): void {
    if (asked.isCurrent) act(`You built ${cost.card} for ${cost.cost ?? 0} gold.`, afterBuilding(table, cost, isStage));
  }

  function setEdition(edition: number): void {
    // Going straight back mends a slip.
    if (done?.before.edition === edition) {
      change(done.before);
      return;
    }
    switching.start(async (options) => {
      const other = (await engine.call(ask.deck(edition), options)).answer;
      act(`A new game, in edition ${edition}.`, inEdition(table, edition, deck, other));
    });
  }

  const clear = () => act("The table is cleared.", cleared(table));
  const close = () => setSheet(undefined);
  return (
    <div class="desk wonders">
      <div>
        {table === EXAMPLE && (
          <p class="done example">
            This table is an example. <button onClick={clear}>Clear it</button>
          </p>
        )}
        <Seats deck={deck} table={table} onOpen={setSheet} />
        <div class="turn">
          <Gold gold={table.gold} onChange={(gold) => change({ gold })} />
          <button class="primary" onClick={() => setSheet("hand")}>
            Pick your hand
          </button>
        </div>
        <div role="status">
          {done && (
            <p class="done">
              {done.words} <button onClick={() => change(done.before)}>Undo</button>
            </p>
          )}
        </div>
      </div>
      <div>
        <WorkStatus work={asked} doing="Pricing" />
        {reply && (
          <Fading asked={asked}>
            <h2 class="headline">{headline(reply.answer, table)}</h2>
            {table.hand.length === 0 && <AgeTabs deck={deck} age={table.age} onChange={(age) => change({ age })} />}
            <CostList deck={deck} costs={reply.answer} onBuild={build} />
          </Fading>
        )}
        <Select label="Edition" value={table.edition} choices={EDITIONS} onChange={setEdition} />
        <WorkStatus work={switching} doing="Opening the deck" />
        <div class="row">
          <button onClick={clear}>New game</button>
          <Download name="costs.json" disabled={!reply} content={() => reply?.json ?? ""}>
            JSON
          </Download>
        </div>
      </div>
      {sheet === "hand" && <HandSheet deck={deck} table={table} onChange={change} onClose={close} />}
      {sheet && sheet !== "hand" && (
        <SeatSheet deck={deck} table={table} name={sheet} onChange={change} onClose={close} />
      )}
    </div>
  );
}
