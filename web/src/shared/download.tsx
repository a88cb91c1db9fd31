/** Handing a file to the user. */

import type { ComponentChildren } from "preact";

import type { CallOptions } from "../engine/engine";
import { useWork, WorkStatus } from "./work";

export type Content = string | Uint8Array<ArrayBuffer>;

export function save(name: string, content: Content): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  name: string;
  /** Makes the content, perhaps by asking the engine. */
  content: (options: CallOptions) => Content | Promise<Content>;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Download({ name, content, disabled, children }: Props) {
  const work = useWork();
  return (
    <>
      <button disabled={disabled} onClick={() => work.start(async (options) => save(name, await content(options)))}>
        {children}
      </button>
      <WorkStatus work={work} doing={`Making ${name}`} />
    </>
  );
}

/** The button under an answer that gives what the command line prints with `--json`. */
export function JsonRow({ name, json }: { name: string; json: string }) {
  return (
    <div class="row">
      <Download name={name} content={() => json}>
        JSON
      </Download>
    </div>
  );
}
