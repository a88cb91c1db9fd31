/** What is chosen, beside the answer. */

import type { ComponentChildren } from "preact";

import { type Asked, Fading, Warnings, WorkStatus } from "../shared/work";

interface Props {
  asked: Asked<unknown>;
  doing: string;
  given: ComponentChildren;
  children: ComponentChildren;
}

export function Layout({ asked, doing, given, children }: Props) {
  return (
    <div class="desk answer-first">
      <div class="given">{given}</div>
      <div>
        <WorkStatus work={asked} doing={doing} />
        <Fading asked={asked}>
          {children}
          <Warnings warnings={asked.reply?.warnings ?? []} />
        </Fading>
      </div>
    </div>
  );
}
