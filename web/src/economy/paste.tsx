/** Cells that are pasted. They are a file that lies nowhere else, so it can be mended and downloaded here. */

import { useState } from "preact/hooks";

import { Field } from "../shared/controls";
import { Download } from "../shared/download";
import { type Desk, isPasted } from "./state";

interface Draft {
  cells: string;
  /** The pasted file that is being mended. */
  name?: string;
}

const EMPTY: Draft = { cells: "" };

export function Paste({ desk }: { desk: Desk }) {
  const [draft, setDraft] = useState(EMPTY);
  const add = () => {
    desk.paste(draft.cells, draft.name);
    setDraft(EMPTY);
  };
  return (
    <details>
      <summary>Paste cells</summary>
      <Field label="Cells copied from a sheet, with their headings">
        {(id) => (
          <textarea
            id={id}
            rows={6}
            wrap="off"
            spellcheck={false}
            placeholder={"Item\tBuy\tSell\nIron\t10\t8"}
            value={draft.cells}
            onInput={(event) => setDraft({ ...draft, cells: event.currentTarget.value })}
          />
        )}
      </Field>
      <div class="row">
        <button disabled={draft.cells.trim() === ""} onClick={add}>
          {draft.name ? `Replace ${draft.name}` : "Add these cells"}
        </button>
        {draft.name && <button onClick={() => setDraft(EMPTY)}>Cancel</button>}
      </div>
      {desk.question.files.filter(isPasted).map(({ name, bytes }) => (
        <div class="row" key={name}>
          <button
            disabled={draft.cells !== ""}
            onClick={() => setDraft({ name, cells: new TextDecoder().decode(bytes) })}
          >
            Edit {name}
          </button>
          <Download name={name} content={() => bytes}>
            Download {name}
          </Download>
        </div>
      ))}
    </details>
  );
}
