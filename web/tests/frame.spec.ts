import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { test as unguarded } from "@playwright/test";

import { BUILT, expect, open, reload, test } from "./page";

test("the file is at most 10 MiB", () => {
  expect(statSync(BUILT).size).toBeLessThanOrEqual(10 * 2 ** 20);
});

test("each tool has its address, and is reached by keyboard", async ({ page }) => {
  await open(page, "nothing");
  await expect(page.locator("h1")).toHaveText("Economy");
  for (const address of ["economy", "market", "rps", "wonders", "puzzles"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.locator("nav [aria-current]")).toHaveAttribute("href", `#${address}`);
    await page.locator("nav [aria-current]").focus();
  }
});

test("it says what a browser lacks", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await open(page, "economy");
  await expect(page.getByText("outwit needs WebAssembly")).toBeVisible();
});

test("it works where nothing can be stored, and says so", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "indexedDB"));
  await open(page, "economy");
  await expect(page.locator(".headline")).toContainText("exploits");
  await expect(page.getByText("a reload will lose your work")).toBeVisible();
});

unguarded("it works from a static host, to which its policy lets it send nothing", async ({ page }) => {
  const asked: (string | undefined)[] = [];
  const host = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(BUILT));
  });
  await new Promise<void>((resolve) => host.listen(0, "127.0.0.1", resolve));
  try {
    await page.goto(`http://127.0.0.1:${(host.address() as AddressInfo).port}/outwit.html`);
    await expect(page.locator(".headline")).toContainText("exploits");
    await expect(page.evaluate(() => fetch("/sent"))).rejects.toThrow("Failed to fetch");
    expect(asked).toEqual(["/outwit.html"]);
  } finally {
    host.close().closeAllConnections();
  }
});

test("two tabs build on each other's work", async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, "market");
  await page.getByRole("button", { name: "Add single" }).click();
  await expect(other.getByRole("button", { name: "Remove single" })).toBeVisible();
  await other.getByRole("button", { name: "Add explorer" }).click();
  await expect(page.getByRole("button", { name: "Remove explorer" })).toBeVisible();
  await reload(page);
  await expect(page.getByRole("button", { name: /^Remove (single|explorer)/ })).toHaveCount(2);
});
