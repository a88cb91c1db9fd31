/** What the coins, the wall and the gift have in common: a few fields, and answers side by side. */

import type { ComponentChildren } from "preact";

import { JsonRow } from "../shared/download";
import { type Asked, Fading, WorkStatus } from "../shared/work";

interface Props<T> {
  /** The puzzle, in a sentence. */
  task: string;
  fields: ComponentChildren;
  asked: Asked<T>;
  file: { name: string; json: string | undefined };
  children: (answer: T) => ComponentChildren;
}

export function Puzzle<T>({ task, fields, asked, file, children }: Props<T>) {
  return (
    <div class="desk">
      <div class="given">
        <p>{task}</p>
        {fields}
      </div>
      <div>
        <WorkStatus work={asked} doing="Solving" />
        {asked.reply && (
          <Fading asked={asked}>
            {children(asked.reply.answer)}
            <JsonRow name={file.name} json={file.json ?? ""} />
          </Fading>
        )}
      </div>
    </div>
  );
}

interface WayProps {
  title: string;
  /** How the method goes about it. */
  how: string;
  isBest: boolean;
  children: ComponentChildren;
}

/** One method's answer. As in the reports, the best is blue and any other orange. */
export function Way({ title, how, isBest, children }: WayProps) {
  return (
    <section class={isBest ? "way c0" : "way c1"}>
      <h3>{title}</h3>
      <p class="note">{how}</p>
      {children}
    </section>
  );
}
