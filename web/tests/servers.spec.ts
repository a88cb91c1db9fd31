/** A real server's files, which are not part of the project. */

import { existsSync } from "node:fs";
import { join } from "node:path";

import { commandLine, downloadedJson, expect, inspect, open, test } from "./page";
import { MINECRAFT, zippedServer } from "./server";

test.skip(!existsSync(MINECRAFT), "SKIPPED: the shared data is not at $SHARED");

test("a real server, zipped, gets the command line's answer", async ({ page }, { outputDir }) => {
  const names = zippedServer(outputDir);
  await open(page, "economy");
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles(names.map((name) => join(outputDir, name)));
  await expect(page.locator(".headline")).toContainText("the worst pays 3.253 times");
  expect(await downloadedJson(page)).toEqual(commandLine(["economy", "check", ...names], outputDir));
  await inspect(page, "economy-server");
  await page.getByRole("button", { name: "Mend", exact: true }).click();
  await page.getByRole("button", { name: "Take these prices" }).click();
  await expect(page.locator(".headline")).toContainText("Clean");
});
