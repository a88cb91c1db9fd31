/** `npm run bench`: how long a user waits, each time in a new browser, beside the command line in the same run. */

import { statSync } from "node:fs";
import { join } from "node:path";
import { stdout } from "node:process";

import { type Page, test } from "@playwright/test";

import { BUILT, open, outwit } from "../tests/page";
import { zippedServer } from "../tests/server";

const RUNS = 5;

/** The seconds from the start of an action until the verdict holds a text. */
async function waitAfter(page: Page, action: () => unknown, text: string): Promise<number> {
  const start = performance.now();
  await action();
  await page.waitForFunction((text) => document.querySelector(".verdict")?.textContent.includes(text), text);
  return (performance.now() - start) / 1000;
}

test("times", async ({ playwright, launchOptions }, { outputDir }) => {
  const names = zippedServer(outputDir);
  const times: Record<string, number[]> = {};
  const note = (what: string, seconds: number) => (times[what] ??= []).push(seconds);
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    outwit(["economy", "check", ...names], outputDir);
    note("the server, on the command line", (performance.now() - start) / 1000);

    const browser = await playwright.chromium.launch(launchOptions);
    const page = await browser.newPage();
    note("the first screen, answered", await waitAfter(page, () => open(page, "economy"), "3 exploits"));
    const input = page.locator("input[type=file]").first();
    const give = () => input.setInputFiles(names.map((name) => join(outputDir, name)));
    note("the server, on the page", await waitAfter(page, give, "3.253 times"));
    await page
      .getByRole("button", { name: /^Open sell/ })
      .first()
      .click();
    await page.getByLabel(/^Price of sell/).fill("1");
    note("an edited price", await waitAfter(page, () => page.keyboard.press("Enter"), "edited prices"));
    await browser.close();
  }
  stdout.write(`the file: ${(statSync(BUILT).size / 2 ** 20).toFixed(1)} MiB\n`);
  for (const [what, seconds] of Object.entries(times)) {
    const sorted = seconds.toSorted((a, b) => a - b).map((time) => time.toFixed(2));
    stdout.write(`${what}: ${sorted[RUNS >> 1] ?? ""} s, at most ${sorted.at(-1) ?? ""}\n`);
  }
});
