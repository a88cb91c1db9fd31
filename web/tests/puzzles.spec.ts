import type { Page } from "@playwright/test";

import { commandLine, downloadedJson, enter, expect, inspect, open, press, reload, ROOT, settled, test } from "./page";

async function expectAnswer(page: Page, words: string, input = "") {
  await settled(page);
  expect(await downloadedJson(page)).toEqual(commandLine(["puzzle", ...words.split(" ")], ROOT, input));
}

function states(page: Page, list: string) {
  return page.getByRole("list", { name: list }).getByRole("listitem");
}

/** The middle of a cell of the rectangle, once it can take a square. */
async function cell(page: Page, width: number, x: number, y: number): Promise<[number, number]> {
  const box = await page.locator(".floor[aria-busy=false]").boundingBox();
  if (!box) throw new Error("The rectangle is not shown.");
  const side = box.width / width;
  return [box.x + side * (x + 0.5), box.y + side * (y + 0.5)];
}

test.beforeEach(async ({ page }) => {
  await open(page, "puzzles");
  await expect(page.locator(".headline")).toContainText("The best is 13 points");
});

test("a move that play cannot reach is warned of", async ({ page }) => {
  await page.getByLabel("A move a line").fill("A -> B 3\nC -> D 9");
  await expect(page.locator(".given .warning")).toContainText('line 2: play starts at "A" and cannot reach "C"');
});

test("each search is stepped through, with its visits and its frontier", async ({ page }) => {
  await expectAnswer(page, "search --trace --seed 1");
  await inspect(page, "puzzles-search");
  await press(page, "Restart");
  await press(page, "Next");
  await expect(states(page, "Frontier")).toHaveText(["C", "D", "E", "F", "G"]);
  await press(page, "Depth");
  await page.getByLabel("Visit", { exact: true }).fill("4");
  await press(page, "Back");
  await expect(states(page, "Order of visits")).toHaveText(["A", "B", "F"]);
  await expect(states(page, "Frontier")).toHaveText(["K", "G", "C", "D", "E"]);
  await expect(page.locator(".tree .waiting")).toHaveCount(5);
  await inspect(page, "puzzles-step");
  await press(page, "Greedy");
  await press(page, "Play");
  await expect(states(page, "Order of visits")).toHaveText(["A"]);
  await expect(page.getByText("It scores 9 in 3 moves, which is not the best.")).toBeVisible();
});

test("a game of one's own is searched, and a bad one gets the library's message", async ({ page }) => {
  const game = page.getByLabel("A move a line");
  const text = 'home -> "<b>shop</b>" 2\nhome -> park 1\npark -> "<b>shop</b>" 4\n';
  await game.fill(`${text}"<b>shop</b>" -> home 1`);
  await expect(page.getByRole("alert")).toContainText("line 4: this move closes a cycle");
  await expect(game).toHaveValue(/home 1$/);
  await game.fill(text);
  await expect(page.locator(".headline")).toContainText("5 points");
  await reload(page);
  await expect(states(page, "Order of visits")).toContainText(["<b>shop</b>"]);
  await expectAnswer(page, "search - --trace --seed 1", text);
  await game.fill(Array.from({ length: 120 }, (_, at) => `s${at >> 1} -> s${at + 1} ${at % 7}`).join("\n"));
  await expect(page.getByText("too many states to be drawn whole")).toBeVisible();
  await expect(page.getByText("Visit 121 of 121")).toBeVisible();
  await inspect(page, "puzzles-large");
});

test("a rectangle is tiled by dragging, and then set beside greedy and the best", async ({ page }) => {
  await press(page, "Squares");
  const drag = async (from: [number, number], to: [number, number]) => {
    await page.mouse.move(...(await cell(page, 13, ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, 13, ...to)), { steps: 3 });
    await page.mouse.up();
  };
  await drag([0, 0], [6, 6]);
  await drag([12, 0], [0, 10]);
  await expect(page.locator(".tally")).toHaveText("2 squares laid, 58 cells left");
  await expect(page.getByText("Greedy:")).toHaveCount(0);
  await inspect(page, "puzzles-tiling");
  await reload(page);
  await drag([0, 10], [3, 7]);
  await drag([4, 7], [7, 10]);
  await drag([12, 10], [8, 6]);
  await drag([7, 6], [8, 6]);
  await expect(page.locator(".tally")).toHaveText("Yours has 6 squares: the fewest");
  await expect(page.getByText("Greedy: 8 squares")).toBeVisible();
  await expectAnswer(page, "squares 13 11");
  await inspect(page, "puzzles-squares");

  await enter(page, "Width", "0");
  await expect(page.getByRole("alert")).toHaveText("the width is 0: it must be from 1 to 10000");
  await enter(page, "Width", "44");
  await expect(page.getByRole("alert")).toContainText("to tile by hand");
  await expect(page.getByText("44 × 11 is tiled by 4 squares")).toBeVisible();
  await enter(page, "Width", "13");
  await expect(page.locator(".tally")).toContainText("Yours has 6 squares");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 400, height: 900 } });

  test("a rectangle is tiled by taps and by keys", async ({ page }) => {
    await press(page, "Squares");
    await enter(page, "Width", "3");
    await enter(page, "Height", "2");
    const tap = async (x: number, y: number) => page.touchscreen.tap(...(await cell(page, 3, x, y)));
    await tap(1, 0);
    await tap(2, 1);
    await expect(page.locator(".tally")).toHaveText("1 square laid, 2 cells left");
    await tap(2, 0);
    await expect(page.locator(".tally")).toContainText("Tile 3 × 2");
    for (const keys of [
      "Enter ArrowLeft ArrowDown Enter",
      "ArrowLeft Enter Escape Enter Enter",
      "ArrowUp Space Space",
    ]) {
      for (const key of keys.split(" ")) await page.locator(".floor[aria-busy=false]").press(key);
    }
    await expect(page.locator(".tally")).toHaveText("Yours has 3 squares: the fewest");
  });
});

test("coins are paid by greedy and exactly", async ({ page }) => {
  await press(page, "Coins");
  await expect(page.getByRole("img", { name: "1 of 30, 1 of 12, 1 of 6" })).toBeVisible();
  await expect(page.getByRole("img", { name: "2 of 24" })).toBeVisible();
  await inspect(page, "puzzles-coins");
  await enter(page, "Coins: numbers, euro or british", "4, three");
  await expect(page.getByRole("alert")).toContainText('"three" is not a number');
  await enter(page, "Coins: numbers, euro or british", "5,3");
  await expectAnswer(page, "coins 48 --coins 5,3");
  await press(page, "Show it");
  await expect(page.locator(".headline")).toHaveText("6 takes 2 coins, and greedy cannot pay it");
});

test("a wall is laid by greedy and exactly", async ({ page }) => {
  await press(page, "Wall");
  await expect(page.locator(".way")).toHaveCount(3);
  await inspect(page, "puzzles-wall");
  await enter(page, "Masses in kilograms", "100 1,200");
  await expect(page.getByRole("alert")).toContainText("put a space between two numbers");
  await enter(page, "Bricks in a row", "2");
  await enter(page, "Masses in kilograms", "100, 10, 150");
  await expect(page.locator(".way h3")).toHaveText(["As given: 97.500 J", "Greedy: 6.500 J", "Exact: 6.500 J"]);
  await expectAnswer(page, "wall --row 2 100 10 150");
  await enter(page, "Masses in kilograms", "7 ".repeat(100));
  await expect(page.getByText("The exact search is left out")).toBeVisible();
});

test("a gift is shared by greedy and exactly", async ({ page }) => {
  await press(page, "Gift");
  await expect(page.locator(".way h3")).toHaveText(["Greedy: at most 39", "Exact: at most 39"]);
  await expectAnswer(page, "gift --price 150 10 60 25 100 45");
  await inspect(page, "puzzles-gift");
  await enter(page, "Budgets", "10 -4");
  await expect(page.getByRole("alert")).toHaveText("the budgets: -4 is negative: it must be 0 or more");
  await enter(page, "Budgets", "10 4");
  await expect(page.locator(".headline")).toHaveText("The budgets come to 14, which is less than the price");
});
