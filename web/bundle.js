// Joins the page, its worker and the engine into dist/outwit.html.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { stdout } from "node:process";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

/** A classic script, as a page that is opened from the disk can load no module. */
async function bundle(entry, define = {}) {
  const examples = { ".csv": "text", ".rps": "text" };
  const options = { bundle: true, minify: true, format: "iife", target: "es2022", write: false, outdir: "dist" };
  const { outputFiles } = await build({ ...options, entryPoints: [entry], loader: examples, define });
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text;
  return { script: output(".js"), style: output(".css") };
}

/** The name and the text of each file in a folder of the examples. */
async function example(folder) {
  const entries = await readdir(join("../examples", folder), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const read = async (path) => [relative("../examples", path).replaceAll(sep, "/"), await readFile(path, "utf8")];
  return Promise.all(paths.sort().map(read));
}

const worker = await bundle("src/engine/worker.ts");
const { script, style } = await bundle("src/main.tsx", {
  WORKER_SOURCE: JSON.stringify(worker.script),
  EXAMPLE_SERVER: JSON.stringify(await example("server")),
});
const parts = {
  style,
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  engine: gzipSync(await readFile("generated/engine_bg.wasm")).toString("base64"),
};
const page = (await readFile("src/page.html", "utf8")).replace(
  /@(style|script|hash|engine)@/g,
  (_, name) => parts[name],
);

await mkdir("dist", { recursive: true });
await writeFile("dist/outwit.html", page);
stdout.write(`web/dist/outwit.html: ${(page.length / 2 ** 20).toFixed(1)} MiB\n`);
