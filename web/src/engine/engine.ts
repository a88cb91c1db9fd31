/** The page's side of a worker: calls wait their turn, and any can be stopped. */

import type { FromWorker, Problem, Progress, ToWorker, UserFile } from "./messages";
import { engineModule } from "./module";

/** A command of the library's `api`. `T` is the type of its answer. */
export interface Request<T> {
  command: string;
  arguments: object;
  /** The files that the arguments name. They go to the worker again only if this is another array. */
  files?: readonly UserFile[];
  /** Whether to draw the answer's report too. */
  withReport?: boolean;
  /** Never set: it carries the type. */
  answer?: T;
}

export interface Reply<T> {
  answer: T;
  /** The answer as the library wrote it, with every digit. */
  json: string;
  warnings: string[];
  /** A whole HTML page. */
  report: string | undefined;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** How a call fails, unless it is stopped. */
export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.text);
  }
}

/** An error of any kind, as something to show. */
export function problemOf(error: unknown): Problem {
  return error instanceof Failure ? error.problem : { text: error instanceof Error ? error.message : String(error) };
}

/**
 * How long a call that nobody waits for may run on, in milliseconds. Only ending its worker can stop it, and the next
 * worker must then read everything again.
 */
const GRACE = 700;

export class Engine {
  private worker: Worker | undefined;
  private files: readonly UserFile[] | undefined;
  private last: Promise<unknown> = Promise.resolve();

  /** Rejects with a `Failure`; or, at once, with the signal's reason. */
  call<T>(request: Request<T>, { signal, onProgress }: CallOptions = {}): Promise<Reply<T>> {
    const turn = this.last.then(() => this.run(request, signal, onProgress));
    this.last = turn.catch(() => undefined);
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason as Error));
      turn.then(resolve, reject);
    });
  }

  private async run<T>(request: Request<T>, signal?: AbortSignal, onProgress?: CallOptions["onProgress"]) {
    const worker = await this.started();
    signal?.throwIfAborted();
    if (request.files && request.files !== this.files) {
      this.files = request.files;
      post(worker, { kind: "files", files: request.files });
    }
    const { command, withReport = false } = request;
    post(worker, { kind: "call", command, arguments: JSON.stringify(request.arguments), withReport });
    const ending = await this.endingOfCall(worker, signal, onProgress);
    if (ending.kind === "problem") throw new Failure(ending);
    if (ending.kind === "crash") {
      this.end();
      throw new Failure({ text: `The engine stopped, perhaps for lack of memory: ${ending.text}` });
    }
    return { ...ending, answer: JSON.parse(ending.json) as T };
  }

  private endingOfCall(worker: Worker, signal?: AbortSignal, onProgress?: CallOptions["onProgress"]) {
    return new Promise<Exclude<FromWorker, { kind: "progress" }>>((resolve) => {
      let timer: number | undefined;
      const abandon = () => {
        timer = window.setTimeout(() => resolve({ kind: "crash", text: "stopped" }), GRACE);
      };
      signal?.addEventListener("abort", abandon);
      worker.onerror = (event) => resolve({ kind: "crash", text: event.message });
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "progress") {
          if (!signal?.aborted) onProgress?.(data);
          return;
        }
        signal?.removeEventListener("abort", abandon);
        clearTimeout(timer);
        resolve(data);
      };
    });
  }

  private async started(): Promise<Worker> {
    const module = await engineModule().catch((error: unknown) => {
      throw new Failure({ text: `The engine cannot start; this file may be cut short. ${String(error)}` });
    });
    if (!this.worker) {
      this.worker = new Worker(workerAddress());
      post(this.worker, { kind: "start", module });
    }
    return this.worker;
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.files = undefined;
  }
}

function post(worker: Worker, message: ToWorker): void {
  worker.postMessage(message);
}

let address: string | undefined;

function workerAddress(): string {
  address ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return address;
}
