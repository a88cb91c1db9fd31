/** Runs the library, one call at a time, away from the page's own thread. */

import { Engine, initSync } from "../../generated/engine.js";
import type { FromWorker, ToWorker } from "./messages";

/** In milliseconds. */
const BETWEEN_REPORTS = 80;

let engine: Engine | undefined;
let reportedAt = 0;

function send(message: FromWorker): void {
  self.postMessage(message);
}

/** What the engine asks of the page; see engine/src/lib.rs. */
Object.assign(self, {
  reportProgress(done: number, total: number): void {
    if (performance.now() - reportedAt < BETWEEN_REPORTS) return;
    reportedAt = performance.now();
    send({ kind: "progress", done, total });
  },
  reportPanic(text: string): void {
    send({ kind: "crash", text });
  },
});

function handle(message: ToWorker): void {
  switch (message.kind) {
    case "start":
      initSync({ module: message.module });
      break;
    case "files":
      engine?.free();
      engine = new Engine();
      for (const { name, bytes } of message.files) engine.add_file(name, bytes);
      break;
    case "call":
      engine ??= new Engine();
      send(JSON.parse(engine.call(message.command, message.arguments, message.withReport)) as FromWorker);
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    handle(data);
  } catch (error) {
    send({ kind: "crash", text: String(error) });
  }
};
