/** The built page, opened from the disk, and the command line to compare it with. */

import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const ROOT = resolve(import.meta.dirname, "../..");
export const BUILT = resolve(ROOT, "web/dist/outwit.html");

/** Every test fails if the page throws, breaks its own policy, or asks any network for anything. */
export const test = base.extend({
  page: async ({ page }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await run(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, tool: string): Promise<void> {
  await page.goto(`${pathToFileURL(BUILT).href}#${tool}`);
}

/** Reloads once the browser has written what the page gave it, which a person's hand leaves time for. */
export async function reload(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const opening = indexedDB.open("outwit");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const afterTheWrites = opening.result.transaction("work").objectStore("work").count();
    await new Promise((resolve) => (afterTheWrites.onsuccess = resolve));
  });
  await page.reload();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** What `$OUTWIT` prints. */
export function outwit(words: string[], folder = ROOT, input = ""): string {
  const binary = process.env.OUTWIT ?? resolve(ROOT, "target/release/outwit");
  const { stdout, stderr, error } = spawnSync(binary, words, {
    cwd: folder,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (error ?? !stdout) throw error ?? new Error(stderr);
  return stdout;
}

/** What `$OUTWIT` prints with `--json`. */
export function commandLine(words: string[], folder = ROOT, input = ""): unknown {
  return JSON.parse(outwit([...words, "--json"], folder, input));
}

/** Presses a button, and returns the file that it gives. */
export async function downloaded(page: Page, button: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  return readFile(await (await download).path());
}

export async function downloadedJson(page: Page, button = "JSON"): Promise<unknown> {
  return JSON.parse((await downloaded(page, button)).toString());
}

/** Waits until no work is under way. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator(".working, .stale")).toHaveCount(0);
}

/**
 * Looks at the screen in light at 1,200 pixels and in dark at 400: axe must find nothing serious, and nothing may
 * stick out. The pictures are left in target/page.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  await settled(page);
  for (const [colorScheme, width] of [
    ["dark", 400],
    ["light", 1200],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    await page.screenshot({ path: resolve(ROOT, `target/page/${name}-${width}.png`), fullPage: true });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}
