/** A table that can be searched and sorted, and whose rows may open. It shows a page of rows at a time. */

import {
  type ColumnDef,
  createTable,
  getCoreRowModel,
  getFilteredRowModel,
  getSortedRowModel,
  type SortingState,
} from "@tanstack/table-core";
import { type ComponentChildren, Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";

import { counted } from "./numbers";

export interface Column<Row> {
  heading: string;
  isNumber?: boolean;
  /** What is searched, and shown unless there is a `cell`. */
  text: (row: Row) => string;
  /** What is sorted, where that is not the text. */
  rank?: (row: Row) => number | undefined;
  cell?: (row: Row) => ComponentChildren;
}

interface Props<Row> {
  /** What one row is, such as "exploit". */
  noun: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Tells a row from the others, also after the rows have changed. */
  name: (row: Row) => string;
  /** Whether it never has enough rows to be worth searching. */
  isShort?: boolean;
  details?: (row: Row) => ComponentChildren;
}

const PAGE = 50;

function sortedAndFound<Row>(rows: Row[], columns: Column<Row>[], sorting: SortingState, search: string): Row[] {
  const words = search.toLowerCase().replaceAll("_", " ").split(/\s+/);
  const define = (column: Column<Row>, index: number): ColumnDef<Row> => ({
    id: String(index),
    accessorFn: (row) => (column.text(row) === "" ? undefined : (column.rank?.(row) ?? column.text(row))),
    sortUndefined: "last",
    sortingFn: column.isNumber ? "basic" : "alphanumeric",
  });
  const table = createTable<Row>({
    data: rows,
    columns: columns.map(define),
    state: { sorting, globalFilter: search, columnFilters: [] },
    onStateChange: () => undefined,
    renderFallbackValue: null,
    getCoreRowModel: getCoreRowModel(),
    getFilteredRowModel: getFilteredRowModel(),
    getSortedRowModel: getSortedRowModel(),
    getColumnCanGlobalFilter: (column) => column.id === "0",
    globalFilterFn: ({ original }) => {
      const text = columns
        .map((column) => column.text(original))
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    },
    autoResetAll: false,
  });
  return table.getSortedRowModel().rows.map((row) => row.original);
}

export function Table<Row>({ noun, columns, rows, name, details, isShort }: Props<Row>) {
  const [search, setSearch] = useState("");
  const [sorting, setSorting] = useState<SortingState>([]);
  const [most, setMost] = useState(PAGE);
  const [opened, setOpened] = useState<string>();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- columns are made anew each time, and read rows alike
  const found = useMemo(() => sortedAndFound(rows, columns, sorting, search), [rows, sorting, search]);

  function heading(column: Column<Row>, index: number) {
    const sort = sorting.find(({ id }) => id === String(index));
    const order = sort && (sort.desc ? "descending" : "ascending");
    const next = { id: String(index), desc: sort ? !sort.desc : Boolean(column.isNumber) };
    return (
      <th key={index} scope="col" class={column.isNumber ? "number" : undefined} aria-sort={order}>
        <button onClick={() => setSorting([next])}>{column.heading}</button>
      </th>
    );
  }

  function line(row: Row) {
    const isOpen = opened === name(row);
    const toggle = () => setOpened(isOpen ? undefined : name(row));
    const cells = columns.map((column, index) => {
      const content = <span data-label={column.heading}>{column.cell?.(row) ?? column.text(row)}</span>;
      return (
        <td key={index} class={column.isNumber ? "number" : undefined}>
          {details && index === 0 && <button class="opener" aria-expanded={isOpen} aria-label={`Open ${name(row)}`} />}
          {content}
        </td>
      );
    });
    return (
      <Fragment key={name(row)}>
        <tr class={details && (isOpen ? "opening open" : "opening")} onClick={details && toggle}>
          {cells}
        </tr>
        {details && isOpen && (
          <tr class="details">
            <td colSpan={columns.length}>{details(row)}</td>
          </tr>
        )}
      </Fragment>
    );
  }

  return (
    <div class="table">
      {((!isShort && rows.length > 1) || search) && (
        <div class="search">
          <input
            type="search"
            aria-label={`Search the ${noun}s`}
            placeholder={`Search the ${noun}s`}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <span class="note" role="status">
            {counted(found.length, noun)}
          </span>
        </div>
      )}
      <table class="searchable" aria-label={`The ${noun}s`}>
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>{found.slice(0, most).map(line)}</tbody>
      </table>
      {found.length > most && (
        <button onClick={() => setMost(most + 4 * PAGE)}>Show more of the {counted(found.length, noun)}</button>
      )}
    </div>
  );
}
