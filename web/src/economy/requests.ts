/** The engine's commands about an economy; see src/api/desk/economy.rs. */

import { Engine, type Request } from "../engine/engine";
import type { Diagnostic, Place, UserFile } from "../engine/messages";

export const engine = new Engine();

export type ListOption = "column" | "allow" | "free" | "gain" | "ignore";
export type TextOption = "currency" | "encoding" | "discount" | "sell_bonus" | "productivity" | "round" | "max_rate";

/** The options of `outwit economy`. */
export type Options = Partial<Record<ListOption, string[]> & Record<TextOption, string>>;

/** Prices that were typed, by their ids, each with the key of its trade and the file that it is in. */
export type Edits = Record<string, { key: string; price: string; file: string }>;

export interface Question {
  files: readonly UserFile[];
  options: Options;
  edits: Edits;
}

export interface Line {
  name: string;
  cells: [text: string, rank: number | null][];
  details?: string;
}

export type Part =
  | { kind: "markup"; html: string }
  | { kind: "table"; columns: { heading: string; is_number: boolean }[]; rows: Line[] };

export interface Screen {
  headline: string;
  summary: string[];
  parts: Part[];
}

export interface SheetTable extends Place {
  columns: { heading: string; role: string }[];
}

export interface PriceChange extends Place {
  file: string;
  key: string;
  from: string;
  to: string;
}

export interface Doubt extends Diagnostic {
  /** The entry of the option `allow` that accepts it, and how many doubts that accepts in all. */
  allow: string;
  covers: number;
}

export interface Verdict {
  verdict: "exploits" | "clean" | "unsure";
  screen: Screen;
  /** The first few. */
  doubts: Doubt[];
  doubt_count: number;
  files: Part[];
  tables: SheetTable[];
  roles: string[];
  discount: number | null;
  edited_files: number;
  by_hand: PriceChange[];
}

export interface Price {
  id: string;
  key: string;
  wares: string;
  value: string;
  file: string;
  place: string;
}

/** The file, the archive or the folder that the user gave, of which this is a name or a part. */
export function rootOf(name: string): string {
  return name.split(/!?\//)[0] ?? name;
}

export function roots(files: readonly UserFile[]): string[] {
  return [...new Set(files.map(({ name }) => rootOf(name)))];
}

function asWritten<T>(command: string, { files, options }: Question, more: object = {}): Request<T> {
  return { command: `page.economy.${command}`, arguments: { paths: roots(files), ...options, ...more }, files };
}

function edited<T>(command: string, question: Question, more: object = {}): Request<T> {
  return asWritten(command, question, { prices: question.edits, ...more });
}

export const ask = {
  listed: (names: string[]): Request<boolean[]> => ({ command: "page.economy.listed", arguments: { names } }),
  options: (file: UserFile): Request<Options & { paths?: string[]; baseline?: string }> => {
    return { command: "page.economy.options", arguments: { name: file.name }, files: [file] };
  },
  /** Fails unless the text can be a price. */
  typed: (key: string, price: string): Request<null> => ({ command: "page.economy.typed", arguments: { key, price } }),
  settings: (question: Question) => asWritten<string>("settings", question),
  prices: (question: Question) => asWritten<Price[]>("prices", question),
  verdict: (question: Question) => edited<Verdict>("verdict", question),
  exploit: (question: Question, name: string) => {
    return edited<{ html: string; prices: string[] } | null>("exploit", question, { name });
  },
  goods: (question: Question) => edited<Screen>("goods", question),
  good: (question: Question, name: string) => edited<string>("good", question, { name }),
  mend: (question: Question, change: "sell" | "buy", margin: string | undefined) => {
    return edited<{ screen: Screen; edits: Edits }>("mend", question, { change, margin });
  },
  files: (question: Question) => edited<{ name: string; bytes: number[] }[]>("files", question),
  answer: (question: Question) => edited<unknown>("answer", question),
};
