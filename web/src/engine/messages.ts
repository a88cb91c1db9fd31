/** What passes between the page and a worker. */

/** A file of the user's. A name with `/` in it lies in a folder. */
export interface UserFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Place {
  file?: string;
  line?: number;
  cell?: string;
}

/** An error, a doubt or a note of the library's. */
export interface Diagnostic extends Place {
  code: string;
  name?: string;
  message: string;
  hint?: string;
}

/** Why there is no answer. `text` is the library's whole message, with its place. */
export interface Problem {
  text: string;
  file?: string;
}

export interface Progress {
  done: number;
  total: number;
}

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "files"; files: readonly UserFile[] }
  | { kind: "call"; command: string; arguments: string; withReport: boolean };

export type FromWorker =
  | ({ kind: "progress" } & Progress)
  | { kind: "reply"; json: string; warnings: string[]; report: string | undefined }
  | ({ kind: "problem" } & Problem)
  | { kind: "crash"; text: string };
