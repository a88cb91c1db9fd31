import type { Page } from "@playwright/test";

import { expect, open, press, test } from "./page";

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
    "economy.edits": { "game/prices.csv, line 2, byte 29": { key: "sell Iron", price: "5", file: "game/prices.csv" } },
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

test("rock-paper-scissors of format 1 opens whole", async ({ page }) => {
  const round = { own: "spock", opponent: "lizard" };
  const against = { name: "mine.rps", program: "-> lizard\n" };
  await store(page, 1, {
    "rps.view": "evolve",
    "rps.game": { variant: "spock", against, seed: 5, moves: ["spock", "rock"], rounds: [round] },
    "rps.recorded": [
      { variant: "spock", rounds: [round, round, round] },
      { variant: "classic", rounds: [{ own: "rock", opponent: "paper" }] },
    ],
    "rps.evolution": { fitness: "tournament", population: 4, generations: 3, max_rules: 5, seed: 2 },
  });
  await open(page, "rps");
  await expect(page.getByText("5 rounds in 2 games")).toBeVisible();
  await expect(page.getByText("Generation 3 of 3")).toBeVisible();
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(page.locator(".headline")).toHaveText("Level with mine.rps");
});

test("a program of format 1 that is set aside is still offered", async ({ page }) => {
  await store(page, 1, { "rps.program": { name: "mine.rps", program: "-> paper\n" } });
  await open(page, "rps");
  await expect(page.getByRole("option", { name: "mine.rps" })).toBeAttached();
});

test("games of format 1 that are set aside can be taken up", async ({ page }) => {
  const setup = { world: "sicily", level: 1, max_time: 40, players: ["random"], seed: 3 };
  await store(page, 1, {
    "market.view": "play",
    "market.game-aside": { setup, moves: [{ pass: 10 }] },
    "puzzles.search-aside": "A -> B 1",
  });
  await open(page, "market");
  await press(page, "Back to the last game");
  await expect(page.locator(".headline")).toContainText("Time 10 of 40");
  await open(page, "puzzles");
  await press(page, "Back to yours");
  await expect(page.getByLabel("A move a line")).toHaveValue("A -> B 1");
});

test("a table of 7 Wonders of format 1 opens whole", async ({ page }) => {
  await store(page, 1, {
    "wonders.table": {
      edition: 1,
      left: { board: "Rhodes B", stages: 0, cards: ["Stone Pit"] },
      you: { board: "Olympia B", stages: 1, cards: ["Altar"] },
      right: { board: "Babylon A", stages: 2, cards: [] },
      gold: 1,
      age: 1,
      hand: ["Baths", "Workshop"],
    },
  });
  await open(page, "wonders");
  await expect(page.locator(".headline")).toHaveText("You can build 1 of your 2 cards");
  await expect(page.locator(".pay")).toContainText("1 to the left");
});

test("puzzles of format 1 open whole", async ({ page }) => {
  await store(page, 1, {
    "puzzles.view": "squares",
    "puzzles.search": { text: "A -> B 1\nA -> C 2", width: 1, seed: 4 },
    "puzzles.method": "greedy",
    "puzzles.rectangle": { width: 3, height: 2 },
    "puzzles.tiling": { width: 3, height: 2, tiles: [[1, 0, 2]], isRevealed: true },
    "puzzles.coins": { amount: 6, coins: "4 3 1" },
    "puzzles.wall": { row: 1, masses: "10 20" },
    "puzzles.gift": { price: 9, budgets: "2 20" },
  });
  await open(page, "puzzles");
  await expect(page.locator(".headline")).toHaveText(["1 square laid, 2 cells left", "3 × 2 is tiled by 3 squares"]);
  for (const [name, text] of Object.entries({
    Search: "Visit 2 of 2: C",
    Coins: "6 takes 2 coins, but greedy uses 3",
    Wall: "The least work is 6.500 J",
    Gift: "Nobody pays more than 7",
  })) {
    await page.getByRole("button", { name, exact: true }).click();
    await expect(page.getByText(text)).toBeVisible();
  }
});

test("what a newer release stored is left alone, and the page says so", async ({ page }) => {
  await store(page, 2, { "economy.options": "unknown" });
  await page.getByLabel("Discount on every purchase").fill("10");
  await expect(page.getByText("Assumed: a discount of 10%")).toBeVisible();
  await page.reload();
  await expect(page.getByText("A newer outwit has stored work in this browser")).toBeVisible();
});
