/** What was read and doubted, and the user's say in it. */

import type { Place } from "../engine/messages";
import { Select } from "../shared/controls";
import { counted, grouped } from "../shared/numbers";
import { Parts } from "./parts";
import type { Doubt, Verdict } from "./requests";
import type { Desk } from "./state";

export function placeOf({ file, line, cell }: Place): string {
  return [file, cell ?? (line === undefined ? undefined : `line ${line}`)].filter(Boolean).join(", ");
}

interface Props {
  desk: Desk;
  verdict: Verdict;
}

function Role({ desk, verdict, label, column }: Props & { label: string; column: { heading: string; role: string } }) {
  const { heading, role } = column;
  const choose = (chosen: string) => {
    desk.setOptions((old) => {
      const others = (old.column ?? []).filter((entry) => entry.slice(0, entry.lastIndexOf("=")) !== heading);
      return { ...old, column: chosen === "unread" ? others : [...others, `${heading}=${chosen}`] };
    });
  };
  const choices = verdict.roles.includes(role) ? verdict.roles : [[role, "no role yet"] as const, ...verdict.roles];
  return <Select label={label} value={role} choices={choices} onChange={choose} />;
}

function ToSettle({ desk, verdict, doubt }: Props & { doubt: Doubt }) {
  const columns = verdict.tables.filter(({ file }) => file === doubt.file).flatMap((table) => table.columns);
  const column = columns.find(({ heading }) => heading === doubt.name);
  return (
    <li>
      <p>
        <span class="sentence">{doubt.message}.</span>
        <small>{placeOf(doubt)}</small>
        {doubt.hint && <small>To do: {doubt.hint}.</small>}
      </p>
      <div class="settle">
        {column && <Role desk={desk} verdict={verdict} column={column} label={`${column.heading} holds`} />}
        <button onClick={() => desk.append("allow", doubt.allow)}>
          {doubt.covers > 1 ? `All ${grouped(doubt.covers)} like it are harmless` : "It is harmless"}
        </button>
      </div>
    </li>
  );
}

export function Doubts({ desk, verdict }: Props) {
  const { doubts, doubt_count } = verdict;
  if (doubts.length === 0) return null;
  return (
    <section class="doubts">
      <h3>{counted(doubt_count, "doubt")}, which could hide an exploit</h3>
      <ul>
        {doubts.map((doubt) => (
          <ToSettle key={JSON.stringify(doubt)} desk={desk} verdict={verdict} doubt={doubt} />
        ))}
      </ul>
      {doubt_count > doubts.length && <p class="note">Settle these to see the next. The report lists them all.</p>}
    </section>
  );
}

export function WhatWasRead({ desk, verdict }: Props) {
  return (
    <>
      <Parts parts={verdict.files} noun="file" />
      {verdict.tables.map((table, position) => (
        <details key={position} open={position < 3}>
          <summary>The columns of {placeOf(table)}</summary>
          <div class="columns">
            {table.columns.map((column, index) => (
              <Role key={index} desk={desk} verdict={verdict} column={column} label={column.heading} />
            ))}
          </div>
        </details>
      ))}
    </>
  );
}
