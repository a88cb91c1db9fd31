/** The economy in hand: its files, its options and the prices that were edited. */

import { useRef, useState } from "preact/hooks";

import type { UserFile } from "../engine/messages";
import { type Offered, readAll, textFile } from "../shared/files";
import { counted } from "../shared/numbers";
import { type Setter, useStored } from "../shared/storage";
import { ask, type Edits, engine, type ListOption, type Options, type Question, rootOf, roots } from "./requests";

const EXAMPLE = EXAMPLE_SERVER.map(([name, text]) => textFile(name, text));

/** What is stored. With no files of the user's, the example is shown. */
interface Held {
  own: UserFile[] | null;
  options: Options;
  edits: Edits;
}

const FRESH: Held = { own: null, options: {}, edits: {} };

export interface Desk {
  question: Question;
  isExample: boolean;
  /** What the last change of files took away or set, with the way back. */
  notice: { text: string; undo: () => void } | undefined;
  setOptions: Setter<Options>;
  setEdits: Setter<Edits>;
  /** Adds an entry to an option that is a list. */
  append: (option: ListOption, entry: string) => void;
  /** Adds files, in place of the example and of the files, folders and archives of the same names. */
  take: (offered: Offered[], signal: AbortSignal) => Promise<void>;
  /** Adds cells as a file: a new one, or in place of the pasted one of this name. */
  paste: (cells: string, name?: string) => void;
  remove: (root: string) => void;
  /** Goes back to the example. */
  clear: () => void;
}

export function isPasted({ name }: UserFile): boolean {
  return /^pasted-\d+\.csv$/.test(name);
}

/** Without these files, folders and archives, and without the edits of their prices. */
function without(held: Held, gone: string[]): Held {
  const own = (held.own ?? []).filter(({ name }) => !gone.includes(rootOf(name)));
  const edits = Object.entries(held.edits).filter(([, { file }]) => !gone.includes(rootOf(file)));
  return { own, options: held.options, edits: Object.fromEntries(edits) };
}

function lostEdits(before: Held, after: Held): string {
  const count = Object.keys(before.edits).length - Object.keys(after.edits).length;
  return count === 0 ? "" : `, with ${counted(count, "edited price")}`;
}

/** The options of an outwit.toml, and what the user should know of it. */
async function savedOptions(file: UserFile, signal: AbortSignal): Promise<{ options: Options; text: string }> {
  const { paths, baseline, ...options } = (await engine.call(ask.options(file), { signal })).answer;
  const ofPaths = paths ? " Its paths are not used: all that is listed here is read." : "";
  const ofBaseline = baseline ? " Its baseline is not used: every exploit is shown." : "";
  return { options, text: `The options are now those of ${file.name}.${ofPaths}${ofBaseline}` };
}

export function useDesk(): Desk {
  const [own, setOwn] = useStored("economy.files", FRESH.own);
  const [options, setOptions] = useStored("economy.options", FRESH.options);
  const [edits, setEdits] = useStored("economy.edits", FRESH.edits);
  const [last, setLast] = useState<{ text: string; before: Held; after: Held }>();
  // Files arrive some time after they are given, and are added to what is held by then.
  const held = useRef(FRESH);
  held.current = { own, options, edits };

  function change(next: Held, text = ""): void {
    setLast({ text, before: held.current, after: next });
    setOwn(next.own);
    setOptions(next.options);
    setEdits(next.edits);
  }

  function add(files: UserFile[], saved?: { options: Options; text: string }): void {
    const before = held.current.own ? held.current : FRESH;
    const given = new Set(roots(files));
    const replaced = roots(before.own ?? []).filter((root) => given.has(root));
    const kept = without(before, replaced);
    const gone = `The earlier ${replaced.join(" and ")} is no longer read${lostEdits(before, kept)}.`;
    const text = [replaced.length > 0 && gone, saved?.text].filter(Boolean).join(" ");
    change({ own: [...(kept.own ?? []), ...files], options: saved?.options ?? kept.options, edits: kept.edits }, text);
  }

  async function take(offered: Offered[], signal: AbortSignal): Promise<void> {
    const { answer: isListed } = await engine.call(ask.listed(offered.map(({ name }) => name)), { signal });
    const files = await readAll(
      offered.filter((_, index) => isListed[index]),
      signal,
    );
    if (files.length === 0) throw new Error("There is nothing in that but hidden folders, logs and backups.");
    const settings = files.find(({ name }) => /^([^/]+\/)?outwit\.toml$/.test(name));
    add(
      files.filter((file) => file !== settings),
      settings && (await savedOptions(settings, signal)),
    );
  }

  function paste(cells: string, name?: string): void {
    const taken = new Set(roots(own ?? []));
    let number = 1;
    while (taken.has(`pasted-${number}.csv`)) number++;
    // With a byte order mark, the option `encoding`, which is meant for files, does not apply to them.
    add([textFile(name ?? `pasted-${number}.csv`, `\uFEFF${cells}`)]);
  }

  function remove(root: string): void {
    const kept = without(held.current, [root]);
    const text = `Removed ${root}${lostEdits(held.current, kept)}.`;
    // Options that were chosen for one game would mislead on the next.
    change(kept.own?.length === 0 ? { ...FRESH, own: [] } : kept, text);
  }

  function append(option: ListOption, entry: string): void {
    const withEntry = (entries: string[] = []) => [...entries.filter((one) => one !== entry), entry];
    setOptions((old) => ({ ...old, [option]: withEntry(old[option]) }));
  }

  // After any other change, in any tab, the way back would undo that too.
  const isLatest = last?.after.own === own && last.after.options === options && last.after.edits === edits;
  const notice = isLatest && last.text ? { text: last.text, undo: () => change(last.before) } : undefined;
  const question = { files: own ?? EXAMPLE, options, edits };
  return {
    question,
    isExample: !own,
    notice,
    setOptions,
    setEdits,
    append,
    take,
    paste,
    remove,
    clear: () => change(FRESH),
  };
}
