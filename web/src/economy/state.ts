/** The economy in hand: its files, its options and the prices that were edited. */

import type { UserFile } from "../engine/messages";
import { type Offered, readAll, textFile } from "../shared/files";
import { type Setter, useStored } from "../shared/storage";
import { ask, type Edits, engine, type ListOption, type Options, type Question, rootOf, roots } from "./requests";

const EXAMPLE = EXAMPLE_SERVER.map(([name, text]) => textFile(name, text));
const NO_OPTIONS: Options = {};
const NO_EDITS: Edits = {};

export interface Desk {
  question: Question;
  isExample: boolean;
  setOptions: Setter<Options>;
  setEdits: Setter<Edits>;
  /** Adds an entry to an option that is a list. */
  append: (option: ListOption, entry: string) => void;
  /** Adds files, in place of the example and of those of the same names. Returns what the user should know. */
  take: (offered: Offered[]) => Promise<string | undefined>;
  paste: (cells: string) => void;
  remove: (root: string) => void;
  /** Goes back to the example. */
  clear: () => void;
}

export function useDesk(): Desk {
  const [own, setOwn] = useStored<UserFile[] | null>("economy.files", null);
  const [options, setOptions] = useStored("economy.options", NO_OPTIONS);
  const [edits, setEdits] = useStored("economy.edits", NO_EDITS);

  function startAnew(files: UserFile[] | null): void {
    setOwn(files);
    setOptions(NO_OPTIONS);
    setEdits(NO_EDITS);
  }

  function add(files: UserFile[]): void {
    const replaced = new Set(roots(files));
    if (own) setOwn([...own.filter(({ name }) => !replaced.has(rootOf(name))), ...files]);
    else startAnew(files);
  }

  async function take(offered: Offered[]): Promise<string | undefined> {
    const { answer: isListed } = await engine.call(ask.listed(offered.map(({ name }) => name)));
    const files = await readAll(offered.filter((_, index) => isListed[index]));
    if (files.length === 0) throw new Error("There is nothing in that but hidden folders, logs and backups.");
    const settings = files.find(({ name }) => /^([^/]+\/)?outwit\.toml$/.test(name));
    const saved = settings && (await engine.call(ask.options(settings))).answer;
    add(files.filter((file) => file !== settings));
    if (!saved) return undefined;
    const { paths, baseline, ...savedOptions } = saved;
    setOptions(savedOptions);
    const ofPaths = paths ? " Its paths are not used: all that is listed here is read." : "";
    const ofBaseline = baseline ? " Its baseline is not used: every exploit is shown." : "";
    return `The options are now those of ${settings.name}.${ofPaths}${ofBaseline}`;
  }

  function paste(cells: string): void {
    const taken = new Set(roots(own ?? []));
    let number = 1;
    while (taken.has(`pasted-${number}.csv`)) number++;
    add([textFile(`pasted-${number}.csv`, cells)]);
  }

  return {
    question: { files: own ?? EXAMPLE, options, edits },
    isExample: !own,
    setOptions,
    setEdits,
    append: (option, entry) => {
      setOptions((old) => ({ ...old, [option]: [...(old[option] ?? []).filter((one) => one !== entry), entry] }));
    },
    take,
    paste,
    remove: (root) => setOwn((own ?? []).filter(({ name }) => rootOf(name) !== root)),
    clear: () => startAnew(null),
  };
}
