/** A slip of the hand loses no work. */

import { enter, expect, open, press, reload, settled, test } from "./page";

test("a typed game comes back after a look at the example", async ({ page }) => {
  await open(page, "puzzles");
  const game = page.getByLabel("A move a line");
  await game.fill("A -> B 3");
  await press(page, "Back to the example");
  await reload(page);
  await press(page, "Back to yours");
  await expect(game).toHaveValue("A -> B 3");
});

test("a number that does not count is not left standing", async ({ page }) => {
  await open(page, "puzzles");
  await enter(page, "Seed", "4.5");
  await page.getByLabel("A move a line").focus();
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("1");
});

test("a side with too many digits is refused before it is drawn", async ({ page }) => {
  await open(page, "puzzles");
  await press(page, "Squares");
  await expect(page.locator(".floor")).toBeVisible();
  await enter(page, "Width", "13000000000");
  await expect(page.getByRole("alert")).toBeVisible();
  await enter(page, "Width", "13");
  await expect(page.locator(".floor")).toBeVisible();
});

test("an evolution goes on from where it was after a look at the game", async ({ page }) => {
  await open(page, "rps");
  await press(page, "Evolve a program");
  await expect(page.getByText("Generation 50 of 50")).toBeVisible();
  await press(page, "Play");
  await press(page, "Evolve a program");
  expect(await page.getByText(/^Generation \d+ of/).textContent()).toContain("Generation 50 of 50");
});

test("the table comes back with its edition", async ({ page }) => {
  await open(page, "wonders");
  const you = page.getByRole("button", { name: /^You / });
  await expect(you).toBeVisible();
  const before = (await you.textContent()) ?? "";
  await page.getByLabel("Edition").selectOption("2");
  await expect(you).toContainText("Day");
  await page.getByLabel("Edition").selectOption("1");
  await expect(you).toHaveText(before);
});

test("a program stays among the opponents, and a recording counts once", async ({ page }) => {
  await open(page, "rps");
  const give = (label: string, name: string, text: string) =>
    page.locator(`input[aria-label="${label}"]`).setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
  await give("Choose a program", "mine.rps", "-> paper");
  await expect(page.getByRole("option", { name: "mine.rps" })).toBeAttached();
  await page.getByLabel("Opponent").selectOption("reader");
  await settled(page);
  await reload(page);
  await page.getByLabel("Opponent").selectOption({ label: "mine.rps" });
  await expect(page.locator(".headline")).toContainText("mine.rps");
  await settled(page);
  await page.keyboard.press("s");
  await expect(page.getByText("1 round in 1 game")).toBeVisible();

  const recording = "move,opponent_move\nrock,paper\nrock,rock";
  await give("Add games", "old.csv", recording);
  await expect(page.getByText("3 rounds in 2 games")).toBeVisible();
  await give("Add games", "old.csv", recording);
  await expect(page.getByText("Left out 1 game that you have already.")).toBeVisible();
  await expect(page.getByText("3 rounds in 2 games")).toBeVisible();
});
