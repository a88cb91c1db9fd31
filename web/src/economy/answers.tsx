/** The answers beyond the verdict, each asked for when it is opened. */

import { useState } from "preact/hooks";

import { Select, TextField } from "../shared/controls";
import { Drawn } from "../shared/report";
import { Fading, useReply, WorkStatus } from "../shared/work";
import { Parts } from "./parts";
import { Prices } from "./prices";
import { ask, engine } from "./requests";
import type { Desk } from "./state";

export function Exploit({ desk, culprit }: { desk: Desk; culprit: string }) {
  const asked = useReply(engine, ask.exploit(desk.question, culprit));
  const exploit = asked.reply?.answer;
  if (!exploit) return <WorkStatus work={asked} doing="Drawing" />;
  return (
    <>
      <Drawn html={exploit.html} />
      <Prices desk={desk} ids={exploit.prices} />
    </>
  );
}

function Routes({ desk, good }: { desk: Desk; good: string }) {
  const asked = useReply(engine, ask.good(desk.question, good));
  return asked.reply ? <Drawn html={asked.reply.answer} /> : <WorkStatus work={asked} doing="Finding its routes" />;
}

export function Goods({ desk }: { desk: Desk }) {
  const asked = useReply(engine, ask.goods(desk.question));
  const screen = asked.reply?.answer;
  return (
    <>
      <WorkStatus work={asked} doing="Valuing the items" />
      {screen && (
        <Fading asked={asked}>
          <h3>{screen.headline}</h3>
          <Parts parts={screen.parts} noun="item" details={(good) => <Routes desk={desk} good={good} />} />
        </Fading>
      )}
    </>
  );
}

export function Mend({ desk }: { desk: Desk }) {
  const [side, setSide] = useState<"sell" | "buy">("sell");
  const [margin, setMargin] = useState("");
  const asked = useReply(engine, ask.mend(desk.question, side, margin || undefined));
  const mend = asked.reply?.answer;
  return (
    <>
      <div class="pair">
        <Select
          label="Change"
          value={side}
          choices={[
            ["sell", "selling prices, downwards"],
            ["buy", "buying prices, upwards"],
          ]}
          onChange={setSide}
        />
        <TextField label="Stay clean at a discount of" placeholder="such as 10%" value={margin} onChange={setMargin} />
      </div>
      <WorkStatus work={asked} doing="Finding the least change" />
      {mend && (
        <Fading asked={asked}>
          <h3>{mend.screen.headline}</h3>
          {Object.keys(mend.edits).length > 0 && (
            <button
              class="primary"
              disabled={!asked.isCurrent}
              onClick={() => desk.setEdits((old) => ({ ...old, ...mend.edits }))}
            >
              Take these prices
            </button>
          )}
          <Parts parts={mend.screen.parts} noun="change" />
        </Fading>
      )}
    </>
  );
}
