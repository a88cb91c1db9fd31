/** What each card costs, and whom to pay. */

import type { Card, Cost, Costs, Deck, Payment } from "./requests";
import { Units } from "./units";

interface Props {
  deck: Deck;
  costs: Costs;
  onBuild: (cost: Cost, isStage: boolean) => void;
}

export function CostList({ deck, costs: { options, stage }, onBuild }: Props) {
  const cards = [...deck.cards, ...deck.civilizations.flatMap(({ stages }) => stages)];
  const line = (cost: Cost) => (
    <Line
      key={cost.card}
      cost={cost}
      card={cards.find(({ name }) => name === cost.card)}
      onBuild={() => onBuild(cost, cost === stage)}
    />
  );
  return (
    <>
      <ul class="costs" aria-label="Cards and their costs">
        {options.map(line)}
      </ul>
      {stage && (
        <>
          <h3 class="caption">Or your wonder's next stage</h3>
          <ul class="costs">{line(stage)}</ul>
        </>
      )}
    </>
  );
}

function Line({ cost, card, onBuild }: { cost: Cost; card: Card | undefined; onBuild: () => void }) {
  const payments = cost.payments.filter(({ left, right, bank, buys }) => left + right + bank + buys.length > 0);
  return (
    <li class={cost.buildable ? undefined : "barred"}>
      <span class={cost.cost === 0 ? "price free" : "price"}>
        {cost.cost === 0 ? "free" : (cost.cost ?? "–")}
        {Boolean(cost.cost) && <span class="unseen"> gold</span>}
      </span>
      <div class="what">
        <b>{cost.card}</b>
        {cost.reason && <span class="sentence reason">{cost.reason}.</span>}
        {cost.chained_from ? (
          <small>By chain from {cost.chained_from}.</small>
        ) : (
          card?.needs && <Units units={card.needs} />
        )}
      </div>
      {cost.buildable && (
        <button aria-label={`Build ${cost.card}`} onClick={onBuild}>
          Build
        </button>
      )}
      {payments.map((payment, index) => (
        <Pay key={index} payment={payment} isOther={index > 0} />
      ))}
    </li>
  );
}

function Pay({ payment, isOther }: { payment: Payment; isOther: boolean }) {
  const share = (side: "left" | "right") => {
    const bought = payment.buys.filter(({ from }) => from === side).map(({ resource }) => resource);
    return (
      bought.length > 0 && (
        <span class={`share ${side}`}>
          <b>
            {payment[side]} to the {side}
          </b>{" "}
          <Units units={bought} />
        </span>
      )
    );
  };
  return (
    <div class={isOther ? "pay other" : "pay"}>
      {isOther && <small>or</small>}
      {share("left")}
      {share("right")}
      {payment.bank > 0 && (
        <span class="share">
          <b>{payment.bank} to the bank</b>
        </span>
      )}
    </div>
  );
}
