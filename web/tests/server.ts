/** The server `epitech` of the shared data, as its admin would give it to the page. */

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

import { zipSync } from "fflate";

import { ROOT } from "./page";

export const MINECRAFT = join(process.env.SHARED ?? join(ROOT, "../shared"), "data/minecraft");

/** Writes the server's zip and the game's in a folder, and returns their names. */
export function zippedServer(folder: string): string[] {
  const server = join(MINECRAFT, "servers/epitech");
  const files = readdirSync(server, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "epitech.zip"),
    zipSync(Object.fromEntries(paths.map((path) => [relative(server, path), readFileSync(path)]))),
  );
  copyFileSync(join(MINECRAFT, "packs/vanilla-1.20.1.zip"), join(folder, "vanilla-1.20.1.zip"));
  return ["epitech.zip", "vanilla-1.20.1.zip"];
}
