import type { Page } from "@playwright/test";

import { expect, open, test } from "./page";

function file(name: string, text: string) {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** Puts entries in the page's store, as a release with this format wrote them. */
async function store(page: Page, format: number, entries: Record<string, unknown>) {
  await open(page, "economy");
  await expect(page.locator("h1")).toBeVisible();
  await page.evaluate(
    async ({ format, entries }) => {
      const opening = indexedDB.open("outwit");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction("work", "readwrite");
      for (const [key, value] of Object.entries(entries)) writing.objectStore("work").put({ format, value }, key);
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    { format, entries },
  );
  await page.reload();
}

// These samples are what users have stored. Add to them, and change none.

test("an economy of format 1 opens whole", async ({ page }) => {
  await store(page, 1, {
    "economy.files": [file("game/prices.csv", "item,buy,sell,Haggle\nIron,10,4,50%\n")],
    "economy.options": { discount: "50%", column: ["Haggle=bonus"] },
    "economy.edits": { "sell Iron": "5" },
  });
  await expect(page.locator(".headline")).toHaveText("1 exploit: it pays 1.5 times what it costs");
});

test("a market of format 1 opens whole", async ({ page }) => {
  const setup = { world: "sicily", level: 1, max_time: 40, players: ["random"], seed: 3 };
  const log = [
    '{"event":"start","format":1,"level":0,"max_time":1,"players":["mine"],"world":{"goods":[{"name":"Honey","value":1}],"wallet":{"Honey":5},"exchanges":[{"name":"Port","trades":[]}]}}',
    '{"event":"pass","time":0,"teddy":0}',
    '{"event":"end","turns":1,"ranking":[{"teddy":0,"rank":1,"strategy":"mine","value":5,"wallet":{"Honey":5}}]}',
  ];
  await store(page, 1, {
    "market.setup": { ...setup, world: [file("mine.csv", "item,buy,sell\nIron,10,12\n")] },
    "market.view": "play",
    "market.game": { setup, moves: [{ trade: 0, times: 4 }, { pass: 10 }] },
    "market.games": 7,
    "market.log": [file("game.jsonl", log.join("\n"))],
  });
  await open(page, "market");
  await expect(page.locator(".headline")).toHaveText("Time 13 of 40: your turn at Messina");
  await page.getByRole("button", { name: "Tournament" }).click();
  await expect(page.getByText(/^7 games/)).toBeVisible();
  await expect(page.getByRole("option", { name: "mine.csv", selected: true })).toBeAttached();
  await page.getByRole("button", { name: "Open a log" }).click();
  await expect(page.locator(".headline")).toHaveText("Teddy 0 (mine) wins with 5");
});

test("what a newer release stored is left alone, and the page says so", async ({ page }) => {
  await store(page, 2, { "economy.options": "unknown" });
  await page.getByLabel("Discount on every purchase").fill("10");
  await expect(page.getByText("Assumed: a discount of 10%")).toBeVisible();
  await page.reload();
  await expect(page.getByText("A newer outwit has stored work in this browser")).toBeVisible();
});
