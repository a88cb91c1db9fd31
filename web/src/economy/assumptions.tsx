/** The options: a discount to drag, and the rest. */

import { Field, Select, TextField } from "../shared/controls";
import type { ListOption, TextOption } from "./requests";
import type { Desk } from "./state";

// The library's hints name options by their flags, so each label has its flag.
const TEXTS: [TextOption, string, string][] = [
  ["sell_bonus", "Bonus on sales (--sell-bonus)", "20%"],
  ["productivity", "Productivity (--productivity)", "40%"],
  ["max_rate", "Fastest fair earning (--max-rate)", "5"],
  ["currency", "The good that is money (--currency)", "Coin"],
  ["encoding", "Encoding of text (--encoding)", "windows-1252"],
];

const LISTS: [ListOption, string, string][] = [
  ["free", "A good that is free (--free)", "Water"],
  ["gain", "A good whose gain counts (--gain)", "Gold"],
  ["ignore", "Trades to leave out (--ignore)", "sell Events/*"],
  ["column", "A column's role (--column)", "Resale=sell"],
  ["allow", "A doubt to accept (--allow)", "odd-name:Fe"],
];

/** `read` is the discount as the library last read it, for one that the slider did not set. */
export function Assumptions({ desk, read }: { desk: Desk; read: number | null | undefined }) {
  const { options } = desk.question;
  const set = (option: TextOption, text: string) => desk.setOptions((old) => ({ ...old, [option]: text || undefined }));
  const discount = options.discount ?? "0%";
  const percent = discount.endsWith("%") ? parseFloat(discount) : Math.round(100 * (read ?? 0));
  const drag = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) => {
    set("discount", value === "0" ? "" : `${value}%`);
  };
  return (
    <section>
      <h2>Assumptions</h2>
      <Field label={`Discount on every purchase: ${discount}`}>
        {(id) => <input id={id} type="range" min={0} max={99} value={percent} onInput={drag} />}
      </Field>
      <Entries desk={desk} />
      <details>
        <summary>More options</summary>
        {TEXTS.map(([option, label, example]) => (
          <TextField
            key={option}
            label={label}
            placeholder={`such as ${example}`}
            value={options[option] ?? ""}
            onChange={(text) => set(option, text)}
          />
        ))}
        <Select
          label="Rounding of money (--round)"
          value={options.round ?? ""}
          choices={[["", "none"], "down", "up", "nearest"]}
          onChange={(text) => set("round", text)}
        />
        {LISTS.map(([option, label, example]) => (
          <TextField
            key={option}
            label={label}
            placeholder={`such as ${example}`}
            value=""
            onChange={(entry) => {
              if (entry) desk.append(option, entry);
            }}
          />
        ))}
      </details>
    </section>
  );
}

/** Every entry of the options that are lists, each of which can be taken back. */
function Entries({ desk }: { desk: Desk }) {
  const entries = LISTS.flatMap(([option]) =>
    (desk.question.options[option] ?? []).map((entry) => ({ option, entry })),
  );
  const drop = (option: ListOption, entry: string) => {
    desk.setOptions((old) => ({ ...old, [option]: old[option]?.filter((one) => one !== entry) }));
  };
  return (
    <ul class="files">
      {entries.map(({ option, entry }) => (
        <li key={option + entry}>
          <div>
            <span>
              <small>{option}</small> {entry}
            </span>
            <button class="plain" aria-label={`Take back ${option} ${entry}`} onClick={() => drop(option, entry)}>
              Take back
            </button>
          </div>
        </li>
      ))}
    </ul>
  );
}
