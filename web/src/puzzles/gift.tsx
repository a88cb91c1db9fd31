/** Sharing the price of a gift. */

import { TextField, WholeField } from "../shared/controls";
import { counted, grouped } from "../shared/numbers";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Puzzle, Way } from "./layout";
import { ask, engine, type Shares } from "./requests";

const EXAMPLE = { price: 150, budgets: "10 60 25 100 45" };

const MOST_DRAWN = 40;

export function GiftView() {
  const [given, setGiven] = useStored("puzzles.gift", EXAMPLE);
  const asked = useReply(engine, ask.gift(given));
  const fields = (
    <>
      <WholeField label="Price" value={given.price} onChange={(price) => setGiven((old) => ({ ...old, price }))} />
      <TextField
        label="Budgets"
        value={given.budgets}
        onChange={(budgets) => setGiven((old) => ({ ...old, budgets }))}
      />
    </>
  );
  const file = { name: "gift.json", json: asked.reply?.answer.json };
  const task = "Share the price of a gift as evenly as each person's budget allows.";
  return (
    <Puzzle task={task} fields={fields} asked={asked} file={file}>
      {(shares) => <Answer {...shares} />}
    </Puzzle>
  );
}

function largest(numbers: number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}

function Answer({ budgets, greedy, exact, most_givers, highest_price }: Shares) {
  if (!greedy) {
    const total = budgets.reduce((sum, budget) => sum + BigInt(budget), 0n);
    return <h2 class="headline">The budgets come to {grouped(total)}, which is less than the price</h2>;
  }
  const way = (name: string, how: string, shares: number[]) => (
    <Way title={`${name}: at most ${grouped(largest(shares))}`} how={how} isBest>
      <Bars budgets={budgets} shares={shares} />
    </Way>
  );
  return (
    <>
      <h2 class="headline">Nobody pays more than {grouped(largest(greedy))}</h2>
      <p>
        Greedy is always best here; only who pays an odd coin may differ.
        {!exact &&
          ` The exact search is left out, as it takes at most ${most_givers} people and a price of ${grouped(highest_price)}.`}
      </p>
      <div class="ways">
        {way("Greedy", "From the smallest budget up, an even share or all.", greedy)}
        {exact && way("Exact", "The fairest of all sharings.", exact)}
      </div>
    </>
  );
}

/** Each budget as an outline, filled as far as the share. */
function Bars({ budgets, shares }: { budgets: number[]; shares: number[] }) {
  const drawn = budgets.slice(0, MOST_DRAWN);
  const percent = (part: number, whole: number) => `${(100 * part) / Math.max(whole, 1)}%`;
  return (
    <>
      <ol class="budgets">
        {drawn.map((budget, person) => (
          <li key={person}>
            <span class="number">
              <b>{grouped(shares[person] ?? 0)}</b> <small>of {grouped(budget)}</small>
            </span>
            <div style={{ width: percent(budget, largest(drawn)) }}>
              <div style={{ width: percent(shares[person] ?? 0, budget) }} />
            </div>
          </li>
        ))}
      </ol>
      {budgets.length > MOST_DRAWN && (
        <p class="note">Not drawn: {counted(budgets.length - MOST_DRAWN, "budget")} more.</p>
      )}
    </>
  );
}
