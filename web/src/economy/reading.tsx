/** What was read and doubted, and the user's say in it. */

import type { Diagnostic, Place } from "../engine/messages";
import { Select } from "../shared/controls";
import { counted } from "../shared/numbers";
import { Parts } from "./parts";
import type { Verdict } from "./requests";
import type { Desk } from "./state";

/** More doubts than this would bury the answer. Settling some brings up the next. */
const MOST_DOUBTS = 20;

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

function Doubt({ desk, verdict, doubt }: Props & { doubt: Diagnostic }) {
  const columns = verdict.tables.filter(({ file }) => file === doubt.file).flatMap((table) => table.columns);
  const column = columns.find(({ heading }) => heading === doubt.name);
  const accept = () => desk.append("allow", doubt.name === undefined ? doubt.code : `${doubt.code}:${doubt.name}`);
  return (
    <li>
      <p>
        <span class="sentence">{doubt.message}.</span>
        <small>{placeOf(doubt)}</small>
        {doubt.hint && <small>To do: {doubt.hint}.</small>}
      </p>
      <div class="settle">
        {column && <Role desk={desk} verdict={verdict} column={column} label={`${column.heading} holds`} />}
        <button onClick={accept}>It is harmless</button>
      </div>
    </li>
  );
}

export function Doubts({ desk, verdict }: Props) {
  const { doubts } = verdict;
  if (doubts.length === 0) return null;
  return (
    <section class="doubts">
      <h3>{counted(doubts.length, "doubt")}, which could hide an exploit</h3>
      <ul>
        {doubts.slice(0, MOST_DOUBTS).map((doubt) => (
          <Doubt key={JSON.stringify(doubt)} desk={desk} verdict={verdict} doubt={doubt} />
        ))}
      </ul>
      {doubts.length > MOST_DOUBTS && <p class="note">Settle these to see the next. The report lists them all.</p>}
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
