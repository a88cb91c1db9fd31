/** The library's words: markup, and tables that the page sorts and searches. */

import type { ComponentChildren } from "preact";

import { Drawn } from "../shared/report";
import { type Column, Table } from "../shared/table";
import type { Line, Part } from "./requests";

interface Props {
  parts: Part[];
  /** What a row is. */
  noun: string;
  /** What a row opens to, unless the library has said so already. */
  details?: (name: string) => ComponentChildren;
}

export function Parts({ parts, noun, details }: Props) {
  return (
    <>
      {parts.map((part, position) => {
        if (part.kind === "markup") return <Drawn key={position} html={part.html} />;
        const columns = part.columns.map(({ heading, is_number }, index): Column<Line> => ({
          heading,
          isNumber: is_number,
          text: ({ cells }) => cells[index]?.[0] ?? "",
          rank: ({ cells }) => cells[index]?.[1] ?? undefined,
        }));
        const isTold = part.rows.some((row) => row.details);
        return (
          <Table
            key={columns.map((column) => column.heading).join()}
            noun={isTold ? "sale" : noun}
            isShort={isTold}
            columns={columns}
            rows={part.rows}
            name={(row) => row.name}
            details={isTold ? (row) => <Drawn html={row.details ?? ""} /> : details && ((row) => details(row.name))}
          />
        );
      })}
    </>
  );
}
