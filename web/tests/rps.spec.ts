import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import {
  commandLine,
  downloaded,
  downloadedJson,
  enter,
  expect,
  inspect,
  open,
  press,
  reload,
  ROOT,
  settled,
  test,
} from "./page";

const KEYS = "rrprsrrpprrsrrprrsrprrrpsrrprr";

/** The page's game must be the one that the command line plays with these keys, and the seed that the page drew. */
async function expectGame(page: Page, keys: string, words: string[], folder = ROOT) {
  await expect(page.locator(".score")).toContainText(`${keys.length} rounds`);
  const game = (await downloadedJson(page)) as { seed: number };
  const typed = Array.from(keys).join("\n") + "\n";
  expect(game).toEqual(commandLine(["rps", "play", "--seed", String(game.seed), ...words], folder, typed));
}

async function give(page: Page, label: string, name: string, text: string) {
  await page.locator(`input[aria-label="${label}"]`).setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
}

test.beforeEach(async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  await open(page, "rps");
  await expect(page.locator(".headline")).toContainText("reader leads by");
});

test("keys at full speed play the command line's game, which outlasts a reload", async ({ page }) => {
  await inspect(page, "rps-example");
  await page.keyboard.type(KEYS);
  await page.keyboard.press("Control+s");
  await expectGame(page, KEYS, []);
  await expect(page.locator(".habits")).toContainText("you tend to play rock");
  await reload(page);
  await press(page, "Play scissors");
  await expectGame(page, `${KEYS}s`, []);
  await inspect(page, "rps");
});

test("each round is told as the library scores it, and a key never changes the opponent", async ({ page }) => {
  await page.getByLabel("Variant").selectOption("spock");
  await page.getByLabel("Opponent").selectOption("lizard");
  await page.getByLabel("Opponent").focus();
  await expect(page.getByRole("button", { name: "Play spock" })).toBeVisible();
  for (const [key, outcome] of Object.entries({ r: "You win", k: "You lose", l: "A draw", s: "You win" })) {
    await page.keyboard.press(key);
    await expect(page.locator(".showdown b")).toHaveText(outcome);
  }
  await expectGame(page, "rkls", ["--variant", "spock", "--against", "lizard"]);
  await inspect(page, "rps-spock");
  await page.getByLabel("Variant").selectOption("classic");
  await expect(page.locator(".headline")).toHaveText("You against reader");
  await expect(page.getByText("None in this variant")).toBeVisible();
  await inspect(page, "rps-new");
});

test("a reload in the midst of storing a finished game finds it once", async ({ page }) => {
  await page.keyboard.type("rrprs");
  await expect(page.locator(".score")).toContainText("5 rounds");
  await settled(page);
  await page.evaluate(() => {
    const begin: typeof IDBDatabase.prototype.transaction = Reflect.get(IDBDatabase.prototype, "transaction");
    let writes = 0;
    IDBDatabase.prototype.transaction = function (names, mode) {
      if (mode === "readwrite" && writes++ > 0) throw new Error("the page was left");
      return begin.call(this, names, mode);
    };
  });
  await press(page, "New game");
  await reload(page);
  await expect(page.getByText("5 rounds in 1 game")).toBeVisible();
});

test("a program evolves against recorded games as on the command line, and is played", async ({ page }, info) => {
  for (const keys of [KEYS, "rrprrsrrprrr"]) {
    await page.keyboard.type(keys);
    await expect(page.locator(".score")).toContainText(`${keys.length} rounds`);
    await press(page, "New game");
  }
  await reload(page);
  await expect(page.getByText("42 rounds in 2 games")).toBeVisible();
  const folder = info.outputDir;
  writeFileSync(join(folder, "games.csv"), await downloaded(page, "CSV"));
  expect(commandLine(["rps", "evaluate", "paper", "games.csv"], folder)).toMatchObject({ rounds: 42, games: 2 });

  await press(page, "Evolve a program");
  await enter(page, "Programs", "20");
  await enter(page, "Generations", "12");
  await expect(page.getByText("Generation 12 of 12")).toBeVisible();
  const flags = "--out run --humans games.csv --fitness humans --population 20 --generations 12 --seed 1";
  expect(await downloadedJson(page)).toEqual(commandLine(["rps", "evolve", ...flags.split(" ")], folder));
  await inspect(page, "rps-evolve");

  writeFileSync(join(folder, "best.rps"), await downloaded(page, "Download it"));
  await press(page, "Play this program");
  await expect(page.locator(".headline")).toHaveText("You against best.rps");
  await page.keyboard.type("rrprs");
  await expectGame(page, "rrprs", ["--against", "best.rps"], folder);
});

test("a long evolution of the example is watched, and keeps what it reached when stopped", async ({ page }) => {
  await press(page, "Evolve a program");
  await expect(page.getByText("made-up players")).toBeVisible();
  await enter(page, "Generations", "10000");
  await expect(page.getByText(/Generation \d\d+ of 10,000/)).toBeVisible();
  await press(page, "Stop");
  await expect(page.getByText("Stopped.")).toBeVisible();
  expect((await downloaded(page, "Download it")).toString()).toContain("->");
  await enter(page, "Programs", "1");
  await expect(page.getByRole("alert")).toContainText("it must be from 2 to 2000");
});

test("bad files get the library's message and lose nothing, and good ones are taken", async ({ page }) => {
  await page.keyboard.type("rps");
  await settled(page);
  await give(page, "Choose a program", "mine.rps", "-> rock\nrock,paper -> stone");
  await expect(page.getByRole("alert")).toContainText("mine.rps, line 2");
  await give(page, "Add games", "old.csv", "move,opponent_move\nrock,paper\nrock,well");
  await expect(page.getByRole("alert").last()).toContainText("old.csv, line 3");
  await expect(page.locator(".score")).toContainText("3 rounds");
  await give(page, "Add games", "old.csv", "move,opponent_move\nrock,paper\nrock,rock");
  await expect(page.getByText("5 rounds in 2 games")).toBeVisible();
  await give(page, "Choose a program", "rock", "-> paper");
  await expect(page.locator(".headline")).toHaveText("You against rock");
  await page.keyboard.press("s");
  await expect(page.locator(".showdown b")).toHaveText("You win");
  await press(page, "Forget them…");
  await press(page, "Forget for good");
  await expect(page.getByText("None in this variant")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 400, height: 700 } });

  test("the moves stay under the thumb", async ({ page }) => {
    const box = await page.getByRole("button", { name: "Play paper" }).boundingBox();
    if (!box) throw new Error("The button is not shown.");
    expect(box.y + box.height).toBeLessThan(700);
    for (let tap = 0; tap < 20; tap++) await page.touchscreen.tap(box.x + box.width / 2, box.y + 4);
    await expectGame(page, "p".repeat(20), []);
  });
});
