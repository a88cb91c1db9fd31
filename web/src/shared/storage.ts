/**
 * Work in hand, kept in the browser's IndexedDB so that it outlasts a reload.
 *
 * Each key holds `{ format, value }`. tests/storage.spec.ts has a sample of each, which every release must open.
 */

import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";

const FORMAT = 1;

interface Stored {
  format: number;
  value: unknown;
}

const values = new Map<string, unknown>();
/** What one action changes is stored together, so that a reload never finds half of it. */
const unsaved = new Map<string, unknown>();
const listeners = new Set<() => void>();
/** Tabs share the store, so each hears of the others' changes, and builds on them. */
const otherTabs = new BroadcastChannel(`outwit ${FORMAT}`);
let store: UseStore | undefined;
let trouble: string | undefined;

/** Reads all that is stored. Where that fails the page still works, and `useStorageTrouble` says so. */
export async function openStorage(): Promise<void> {
  try {
    const opened = createStore("outwit", "work");
    const stored = await entries<string, Stored>(opened);
    if (stored.some(([, { format }]) => format > FORMAT)) {
      trouble = "A newer outwit has stored work in this browser. It is left as it is, and today's work is not kept.";
      return;
    }
    for (const [key, { value }] of stored) values.set(key, value);
    store = opened;
    otherTabs.onmessage = ({ data: [key, value] }: MessageEvent<[string, unknown]>) => {
      values.set(key, value);
      announce();
    };
  } catch {
    trouble = "This browser lets the page store nothing, so a reload will lose your work.";
  }
}

function write(key: string, value: unknown): void {
  values.set(key, value);
  announce();
  if (!store) return;
  otherTabs.postMessage([key, value]);
  if (unsaved.size === 0) queueMicrotask(save);
  unsaved.set(key, value);
}

function save(): void {
  const changes = [...unsaved];
  unsaved.clear();
  store?.("readwrite", (work) => {
    for (const [key, value] of changes) work.put({ format: FORMAT, value } satisfies Stored, key);
    // At once, or a page that is being left would abort it.
    work.transaction.commit();
    return promisifyRequest(work.transaction);
  }).catch((error: unknown) => {
    trouble = `The browser could not store your work, so a reload will lose some of it (${String(error)}).`;
    announce();
  });
}

function announce(): void {
  for (const listener of listeners) listener();
}

function useWatched<T>(read: () => T): T {
  const [, setSeen] = useState(read);
  useEffect(() => {
    const listener = () => setSeen(read);
    listeners.add(listener);
    listener();
    return () => void listeners.delete(listener);
  }, [read]);
  return read();
}

export type Setter<T> = (next: T | ((old: T) => T)) => void;

/** A state that is stored. `key` is `TOOL.NAME`; `initial` must be the same value each time. */
export function useStored<T>(key: string, initial: T): [T, Setter<T>] {
  const read = () => (values.has(key) ? (values.get(key) as T) : initial);
  const change: Setter<T> = (next) => write(key, next instanceof Function ? next(read()) : next);
  return [useWatched(read), change];
}

/** Why work is not being kept, if it is not. */
export function useStorageTrouble(): string | undefined {
  return useWatched(() => trouble);
}
