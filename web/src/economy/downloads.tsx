/** What the user takes away. */

import { zipSync } from "fflate";

import type { CallOptions } from "../engine/engine";
import { Download } from "../shared/download";
import { counted } from "../shared/numbers";
import { placeOf } from "./reading";
import { ask, engine, type Question, roots, type Verdict } from "./requests";

/** An entry of an archive goes in a folder of the archive's name, and no name leads out of the zip. */
function pathInZip(name: string): string {
  const parts = name.replaceAll("!/", "/").split(/[/\\]/);
  return parts.map((part) => (part === ".." || part === "" ? "_" : part)).join("/");
}

async function mendedFiles(question: Question, options: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { answer } = await engine.call(ask.files(question), options);
  const entries = Object.fromEntries(answer.map(({ name, bytes }) => [pathInZip(name), new Uint8Array(bytes)]));
  if (Object.keys(entries).length < answer.length) throw new Error("Two mended files would have one name: rename one.");
  return zipSync(entries);
}

export function Downloads({ question, verdict }: { question: Question; verdict: Verdict | undefined }) {
  const report = async (options: CallOptions) => {
    return (await engine.call({ ...ask.answer(question), withReport: true }, options)).report ?? "";
  };
  const json = async (options: CallOptions) => (await engine.call(ask.answer(question), options)).json;
  const settings = async (options: CallOptions) => (await engine.call(ask.settings(question), options)).answer;
  return (
    <section>
      <h2 class="caption">Download</h2>
      <div class="row">
        <Download
          name="mended.zip"
          disabled={!verdict?.edited_files}
          content={(options) => mendedFiles(question, options)}
        >
          Mended files
        </Download>
        <Download name="report.html" disabled={!verdict} content={report}>
          Report
        </Download>
        <Download name="outwit.toml" disabled={!verdict} content={settings}>
          outwit.toml
        </Download>
        <Download name="answer.json" disabled={!verdict} content={json}>
          JSON
        </Download>
      </div>
      <p class="note">
        The mended files are those with an edited price, changed in that number alone. With outwit.toml in the folder
        that holds {roots(question.files).slice(0, 3).join(" and ") || "your files"}, <code>outwit economy check</code>{" "}
        asks what this page asks.
      </p>
    </section>
  );
}

/** The edits that no download holds. */
export function ByHand({ verdict }: { verdict: Verdict }) {
  if (verdict.by_hand.length === 0) return null;
  return (
    <details class="warning">
      <summary>{counted(verdict.by_hand.length, "edited price")} must be changed by hand</summary>
      <p>
        outwit writes no workbook, and no archive in a folder. The verdict is for these numbers alone: a formula that
        uses one is not worked out again.
      </p>
      <ul>
        {verdict.by_hand.map((change) => (
          <li key={change.key}>
            {placeOf(change)}: {change.from} to {change.to}
          </li>
        ))}
      </ul>
    </details>
  );
}
