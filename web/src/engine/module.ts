/** The library's WebAssembly, which the page carries compressed at its end. */

let compiled: Promise<WebAssembly.Module> | undefined;

/** The names of what the page needs and this browser lacks. */
export function lackingFeatures(): string[] {
  return ["WebAssembly", "Worker", "DecompressionStream"].filter((name) => !(name in window));
}

/** Compiles it once for all workers. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}

async function compile(): Promise<WebAssembly.Module> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const letters = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) packed[at] = letters.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
