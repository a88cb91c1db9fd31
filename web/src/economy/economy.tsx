import "./economy.css";

import { useState } from "preact/hooks";

import { Tabs } from "../shared/controls";
import { type Asked, Fading, useReply, WorkStatus } from "../shared/work";
import { Exploit, Goods, Mend } from "./answers";
import { Assumptions } from "./assumptions";
import { ByHand, Downloads } from "./downloads";
import { blamed, Given } from "./given";
import { Parts } from "./parts";
import { EditedPrices, Prices } from "./prices";
import { Doubts, WhatWasRead } from "./reading";
import { ask, engine, type Verdict } from "./requests";
import { type Desk, useDesk } from "./state";

const TABS = ["Exploits", "Items", "Prices", "Mend", "What was read"] as const;

export function Economy() {
  const desk = useDesk();
  const hasFiles = desk.question.files.length > 0;
  const asked = useReply(engine, hasFiles ? ask.verdict(desk.question) : undefined);
  const problem = asked.status.state === "failed" ? asked.status.problem : undefined;
  const culprit = blamed(desk, problem);
  return (
    <div class="desk economy">
      <div class="given">
        <Given desk={desk} problem={problem} />
        <Assumptions desk={desk} read={asked.reply?.answer.discount} />
        <EditedPrices desk={desk} />
      </div>
      <div class="answer">
        {!hasFiles && (
          <>
            <h2 class="headline">No files</h2>
            <p>Give the files that hold your prices and recipes.</p>
            <button onClick={desk.clear}>Back to the example</button>
          </>
        )}
        {problem && <h2 class="headline">No verdict{culprit && `: there is a problem with ${culprit}`}</h2>}
        {!culprit && <WorkStatus work={asked} doing="Checking" />}
        {hasFiles && <Answer desk={desk} asked={asked} />}
      </div>
      <Downloads question={desk.question} verdict={asked.isCurrent ? asked.reply?.answer : undefined} />
    </div>
  );
}

function Answer({ desk, asked }: { desk: Desk; asked: Asked<Verdict> }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Exploits");
  const verdict = asked.reply?.answer;
  return (
    <>
      <Fading asked={asked}>
        <div aria-live="polite">
          {verdict && (
            <div class={`verdict ${verdict.verdict}`}>
              <h2 class="headline">{verdict.screen.headline}</h2>
              <p>{verdict.screen.summary.join(" ")}</p>
            </div>
          )}
        </div>
        {verdict && <ByHand verdict={verdict} />}
        {verdict && <Doubts desk={desk} verdict={verdict} />}
      </Fading>
      {verdict && (
        <>
          <Tabs label="Answers" value={tab} choices={TABS} onChange={setTab} />
          {tab === "Prices" && <Prices desk={desk} />}
          {tab === "Exploits" && (
            <Fading asked={asked}>
              {verdict.screen.parts.length === 0 && <p>There is nothing to list.</p>}
              <Parts
                parts={verdict.screen.parts}
                noun="exploit"
                details={(name) => <Exploit desk={desk} culprit={name} />}
              />
            </Fading>
          )}
          {tab === "Items" && <Goods desk={desk} />}
          {tab === "Mend" && <Mend desk={desk} />}
          {tab === "What was read" && (
            <Fading asked={asked}>
              <WhatWasRead desk={desk} verdict={verdict} />
            </Fading>
          )}
        </>
      )}
    </>
  );
}
