/** Taking files from the user: picked, or dropped with their folders. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { problemOf } from "../engine/engine";
import type { UserFile } from "../engine/messages";
import { grouped } from "./numbers";
import { useWork, WorkStatus } from "./work";

/** A file that is not read yet, under its path from what was given. */
export interface Offered {
  name: string;
  file: File;
}

/** WebAssembly has 4 GiB in all, and the library needs room to work. */
const MOST_MIB = 1024;

export function textFile(name: string, text: string): UserFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** Rejects if they are over the page's limit together, two have one name, one cannot be read, or the user stops it. */
export async function readAll(offered: Offered[], signal: AbortSignal): Promise<UserFile[]> {
  const names = new Set<string>();
  for (const { name } of offered) {
    if (names.has(name)) throw new Error(`Two of these files are called ${name}: rename one, or give their folders.`);
    names.add(name);
  }
  const size = Math.ceil(offered.reduce((sum, { file }) => sum + file.size, 0) / 2 ** 20);
  if (size > MOST_MIB) {
    const largest = offered.reduce((most, one) => (one.file.size > most.file.size ? one : most)).name;
    const limit = `These files hold ${grouped(size)} MiB, and the page takes ${grouped(MOST_MIB)}.`;
    throw new Error(`${limit} Give fewer; the largest is ${largest}.`);
  }
  const read = async ({ name, file }: Offered) => {
    const buffer = await file.arrayBuffer().catch((error: unknown) => {
      throw new Error(`Cannot read ${name}: ${String(error)}`);
    });
    return { name, bytes: new Uint8Array(buffer) };
  };
  const files = await Promise.all(offered.map(read));
  signal.throwIfAborted();
  return files;
}

async function filesUnder(entry: FileSystemEntry): Promise<Offered[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: Offered[][] = [];
  // A folder is listed a batch at a time, up to an empty one.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return batches.flat();
    batches.push((await Promise.all(entries.map(filesUnder))).flat());
  }
}

async function dropped(transfer: DataTransfer): Promise<Offered[]> {
  const offers = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(offers)).flat();
}

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

interface Props {
  /** The label of the button, such as "Choose files". */
  label: string;
  takesFolders?: boolean;
  onFiles: (offered: Offered[], signal: AbortSignal) => Promise<void>;
  children?: ComponentChildren;
}

/** A place to drop files on, with buttons to pick them. */
export function FileZone({ label, takesFolders, onFiles, children }: Props) {
  const work = useWork();
  const [isHovered, setHovered] = useState(false);
  const zone = useRef<HTMLDivElement>(null);
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);

  const opening = useRef<Promise<Offered[]>>(Promise.resolve([]));

  /** Files that come while others are being opened are opened with them. */
  function take(offers: Offered[] | Promise<Offered[]>): void {
    const all = Promise.all([work.status.state === "busy" ? opening.current : [], offers]).then((both) => both.flat());
    opening.current = all;
    work.start(async ({ signal }) => {
      try {
        const offered = await all;
        if (offered.length === 0) throw new Error("There is no file in that.");
        await onFiles(offered, signal);
      } catch (error) {
        throw new Error(`Nothing was added. ${problemOf(error).text}`, { cause: error });
      }
    });
  }

  // The only zone of a screen takes what is dropped anywhere on it.
  useEffect(() => {
    const isMine = (event: DragEvent) => {
      const isInside = event.target instanceof Node && zone.current?.contains(event.target) === true;
      return hasFiles(event) && (isInside || document.querySelectorAll(".zone").length === 1);
    };
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("dragover", (event) => setHovered(isMine(event)), { signal });
    window.addEventListener("dragleave", () => setHovered(false), { signal });
    const drop = (event: DragEvent) => {
      setHovered(false);
      if (event.dataTransfer && isMine(event)) take(dropped(event.dataTransfer));
    };
    window.addEventListener("drop", drop, { signal });
    return () => listening.abort();
  });

  function picked({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    take([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    // So that the same file can be picked again, once it is mended.
    input.value = "";
  }

  return (
    <div ref={zone} class={isHovered ? "zone hovered" : "zone"}>
      {children}
      <div class="row">
        <button onClick={() => files.current?.click()}>{label}</button>
        {takesFolders && <button onClick={() => folder.current?.click()}>Choose a folder</button>}
      </div>
      <input ref={files} hidden type="file" multiple aria-label={label} onChange={picked} />
      {takesFolders && (
        <input
          ref={folder}
          hidden
          type="file"
          {...{ webkitdirectory: true }}
          aria-label="Choose a folder"
          onChange={picked}
        />
      )}
      <WorkStatus work={work} doing="Opening" />
    </div>
  );
}

/** A browser would leave the page for a file that is dropped on it. */
export function keepDroppedFiles(): void {
  for (const name of ["dragover", "drop"] as const) {
    window.addEventListener(name, (event) => {
      if (hasFiles(event)) event.preventDefault();
    });
  }
}
