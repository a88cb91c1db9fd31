/** Asking the engine from a component, and showing that it is at work. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { type CallOptions, type Engine, problemOf, type Reply, type Request } from "../engine/engine";
import type { Problem, Progress } from "../engine/messages";

export type Status =
  | { state: "idle" }
  | { state: "busy"; progress?: Progress }
  | { state: "stopped" }
  | { state: "failed"; problem: Problem };

export interface Work {
  status: Status;
  stop: () => void;
  /** Runs the last job again. */
  retry: () => void;
}

type Job = (options: Required<CallOptions>) => Promise<void>;

/** Runs one job at a time: starting another stops the last, and so does leaving. */
export function useWork(): Work & { start: (job: Job) => void; cancel: () => void } {
  const [status, setStatus] = useState<Status>({ state: "idle" });
  const current = useRef<{ job: Job; controller: AbortController } | undefined>(undefined);
  useEffect(() => () => current.current?.controller.abort(), []);

  function start(job: Job): void {
    current.current?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    current.current = { job, controller };
    const show = (next: Status) => {
      if (!signal.aborted) setStatus(next);
    };
    show({ state: "busy" });
    job({ signal, onProgress: (progress) => show({ state: "busy", progress }) }).then(
      () => show({ state: "idle" }),
      (error: unknown) => show({ state: "failed", problem: problemOf(error) }),
    );
  }

  function end(state: "idle" | "stopped"): void {
    current.current?.controller.abort();
    setStatus({ state });
  }

  function retry(): void {
    if (current.current) start(current.current.job);
  }

  return { status, start, retry, stop: () => end("stopped"), cancel: () => end("idle") };
}

export interface Asked<T> extends Work {
  /** While the engine is busy, the reply before. None once the request has failed or was stopped. */
  reply: Reply<T> | undefined;
  /** Whether `reply` answers today's request. */
  isCurrent: boolean;
}

/** The reply to a request, asked again whenever the request changes. With no request there is no reply. */
export function useReply<T>(engine: Engine, request: Request<T> | undefined): Asked<T> {
  const work = useWork();
  const key = request && JSON.stringify([request.command, request.arguments, request.withReport]);
  const files = request?.files;
  const [last, setLast] = useState<{ key: typeof key; files: typeof files; reply: Reply<T> }>();
  useEffect(() => {
    if (!request) {
      work.cancel();
      return;
    }
    work.start(async (options) => {
      try {
        setLast({ key, files, reply: await engine.call(request, options) });
      } catch (error) {
        if (!options.signal.aborted) setLast(undefined);
        throw error;
      }
    });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` and `files` stand for the request
  }, [engine, key, files]);
  const reply = request && work.status.state !== "stopped" ? last?.reply : undefined;
  return { ...work, reply, isCurrent: reply !== undefined && last?.key === key && last?.files === files };
}

/** Fades what it holds while that answers an earlier request. */
export function Fading({ asked, children }: { asked: Asked<unknown>; children: ComponentChildren }) {
  return <div class={asked.reply && !asked.isCurrent ? "stale" : undefined}>{children}</div>;
}

/** Progress with a button to stop; or why there is no answer. Work that ends at once shows nothing. */
export function WorkStatus({ work, doing }: { work: Work; doing: string }) {
  const { status } = work;
  switch (status.state) {
    case "idle":
      return null;
    case "busy":
      return (
        <div class="working" role="status">
          <span>{doing}…</span>
          {status.progress ? (
            <progress aria-label={doing} max={status.progress.total} value={status.progress.done} />
          ) : (
            <progress aria-label={doing} />
          )}
          <button onClick={work.stop}>Stop</button>
        </div>
      );
    case "stopped":
      return (
        <p class="row" role="status">
          Stopped. <button onClick={work.retry}>Start again</button>
        </p>
      );
    case "failed":
      return <ProblemText problem={status.problem} />;
  }
}

export function ProblemText({ problem }: { problem: Problem }) {
  return (
    <p class="problem" role="alert">
      {problem.text}
    </p>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return (
    <>
      {warnings.map((warning) => (
        <p class="warning" key={warning}>
          {warning}
        </p>
      ))}
    </>
  );
}
