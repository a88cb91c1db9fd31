/** Paying with the fewest coins. */

import { TextField, WholeField } from "../shared/controls";
import { counted, grouped } from "../shared/numbers";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Puzzle, Way } from "./layout";
import { ask, type Change, engine, type Payment } from "./requests";

const EXAMPLE = { amount: 48, coins: "british" };

/** More coins of one kind are drawn as one, with their count. */
const MOST_DRAWN = 8;

export function CoinsView() {
  const [given, setGiven] = useStored("puzzles.coins", EXAMPLE);
  const asked = useReply(engine, ask.coins(given));
  const setAmount = (amount: number) => setGiven((old) => ({ ...old, amount }));
  const fields = (
    <>
      <WholeField label="Amount" value={given.amount} onChange={setAmount} />
      <TextField
        label="Coins: numbers, euro or british"
        value={given.coins}
        onChange={(coins) => setGiven((old) => ({ ...old, coins }))}
      />
    </>
  );
  const file = { name: "coins.json", json: asked.reply?.json };
  return (
    <Puzzle task="Pay an amount with as few coins as can be." fields={fields} asked={asked} file={file}>
      {(change) => <Answer change={change} onAmount={setAmount} />}
    </Puzzle>
  );
}

function headline({ amount, greedy, best }: Change): string {
  if (!best) return `${grouped(amount)} cannot be paid with these coins`;
  const fewest = `${grouped(amount)} takes ${counted(best.count, "coin")}`;
  if (!greedy) return `${fewest}, and greedy cannot pay it`;
  return greedy.count === best.count
    ? `${fewest}, as greedy finds`
    : `${fewest}, but greedy uses ${grouped(greedy.count)}`;
}

function Answer({ change, onAmount }: { change: Change; onAmount: (amount: number) => void }) {
  const { amount, system, greedy, best, ways, counterexample } = change;
  const count = (payment: Payment | null) => (payment ? counted(payment.count, "coin") : "no way");
  const largest = Math.max(...system);
  return (
    <>
      <h2 class="headline">{headline(change)}</h2>
      <p>
        The coins are {system.join(", ")}.{" "}
        {best &&
          ways &&
          (ways === "1" ? "There is one way to pay. " : `There are ${grouped(BigInt(ways))} ways to pay. `)}
        {counterexample === null
          ? "With them, greedy is best for every amount."
          : `The least amount on which greedy goes wrong is ${grouped(counterexample)}. `}
        {counterexample !== null && counterexample !== amount && (
          <button class="plain" onClick={() => onAmount(counterexample)}>
            Show it
          </button>
        )}
      </p>
      <div class="ways">
        <Way
          title={`Greedy: ${count(greedy)}`}
          how="The largest coin that fits, each time."
          isBest={greedy?.count === best?.count}
        >
          {greedy ? <Coins payment={greedy} largest={largest} /> : <p>Something is left that no coin pays.</p>}
        </Way>
        <Way title={`Exact: ${count(best)}`} how="The fewest of all ways to pay." isBest>
          {best && <Coins payment={best} largest={largest} />}
        </Way>
      </div>
    </>
  );
}

function Coins({ payment, largest }: { payment: Payment; largest: number }) {
  const kinds = Object.entries(payment.coins).sort(([a], [b]) => Number(b) - Number(a));
  const label = kinds.map(([coin, count]) => `${grouped(count)} of ${coin}`).join(", ");
  return (
    <div class="coins" role="img" aria-label={label || "No coin"}>
      {kinds.map(([coin, count]) => {
        const size = Math.max(30 + 42 * Math.sqrt(Number(coin) / largest), 18 + 11 * coin.length);
        return (
          <span key={coin}>
            {Array.from({ length: count > MOST_DRAWN ? 1 : count }, (_, index) => (
              <b key={index} style={{ width: `${size}px` }}>
                {coin}
              </b>
            ))}
            {count > MOST_DRAWN && `× ${grouped(count)}`}
          </span>
        );
      })}
    </div>
  );
}
