import type { Page } from "@playwright/test";

import { commandLine, downloadedJson, expect, inspect, open, press, reload, settled, test } from "./page";

test.use({ hasTouch: true, viewport: { width: 400, height: 800 } });

async function pick(page: Page, cards: string[]) {
  for (const name of cards) await page.getByRole("dialog").getByRole("button", { name, exact: true }).tap();
}

async function seat(page: Page, name: string, board: string, cards: string[], stages = "0") {
  await page.getByRole("button", { name: new RegExp(`^${name} `) }).tap();
  await page.getByLabel("Board").selectOption(board);
  await page.getByLabel("Stages built").selectOption(stages);
  await pick(page, [...cards, "Done"]);
}

function line(page: Page, card: string) {
  return page.getByRole("listitem").filter({ has: page.getByText(card, { exact: true }) });
}

test.beforeEach(async ({ page }) => {
  await open(page, "wonders");
  await expect(page.locator(".headline")).toContainText("of your 5 cards");
});

test("the example says what each card costs, and whom to pay", async ({ page }) => {
  await expect(line(page, "Aqueduct").locator(".pay")).toHaveText([
    /1 to the left.*stone.*2 to the right.*stone/,
    /^or.*4 to the right.*2 stone/,
  ]);
  await expect(line(page, "Library")).toContainText("By chain from Scriptorium");
  await expect(line(page, "Sawmill")).toContainText("1 to the bank");
  await expect(line(page, "Temple")).toContainText("1 glass missing");
  await inspect(page, "wonders");
  await press(page, "Pick your hand");
  await inspect(page, "wonders-hand");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Pick your hand" })).toBeFocused();
  await page.getByRole("button", { name: /^Left / }).tap();
  await inspect(page, "wonders-seat");
});

test("a table that is tapped in outlasts a reload, and is priced as on the command line", async ({ page }) => {
  await press(page, "Clear it");
  await seat(page, "Left", "Babylon B", ["Forest Cave", "Press"]);
  await seat(page, "You", "Olympia B", ["Marketplace", "Baths"], "1");
  await seat(page, "Right", "Alexandria A", ["Foundry"], "2");
  for (let coin = 0; coin < 2; coin++) await press(page, "More gold");
  await press(page, "Age 2");
  await expect(page.locator(".headline")).toContainText("of age 2");
  await settled(page);
  const position = [
    ...["wonders", "options", "--gold", "2"],
    ...["--civilization", "Olympia B", "--stages", "1", "--cards", "Marketplace,Baths"],
    ...["--left-civilization", "Babylon B", "--left-cards", "Forest Cave,Press"],
    ...["--right-civilization", "Alexandria A", "--right-stages", "2", "--right-cards", "Foundry"],
  ];
  expect(await downloadedJson(page)).toEqual(commandLine([...position, "--age", "2"]));
  await press(page, "Pick your hand");
  await pick(page, ["Statue", "Aqueduct", "Dispensary", "Walls", "Done"]);
  await reload(page);
  await expect(page.locator(".headline")).toContainText("of your 4 cards");
  expect(await downloadedJson(page)).toEqual(commandLine([...position, "--hand", "Statue,Aqueduct,Dispensary,Walls"]));
  await expect(line(page, "Dispensary")).toContainText("3 gold needed, 2 held");
});

test("building pays, passes the hand on, and can be undone", async ({ page }) => {
  await press(page, "Build Aqueduct");
  await expect(page.locator(".purse output")).toHaveText("2 gold");
  await expect(line(page, "Aqueduct")).toContainText("already built");
  await inspect(page, "wonders-built");
  await press(page, "Undo");
  await expect(page.locator(".purse output")).toHaveText("5 gold");
  await expect(page.locator(".headline")).toContainText("of your 5 cards");
  await settled(page);
  await press(page, "Build Giza A 1");
  await expect(line(page, "Giza A 2")).toBeVisible();
});

test("a board with fewer stages keeps the cards, and no more stages than it has", async ({ page }) => {
  await seat(page, "You", "Giza B", [], "4");
  await page.getByRole("button", { name: /^You / }).tap();
  await page.getByLabel("Board").selectOption("Rhodes B");
  await press(page, "Done");
  await expect(page.getByRole("button", { name: /^You / })).toContainText("3 cards, 2 stages");
  await expect(page.getByText("next stage")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the second edition has its own boards and cards, and the change can be undone", async ({ page }) => {
  await page.getByLabel("Edition").selectOption("2");
  await expect(page.getByRole("button", { name: /^You / })).toContainText("Giza Day");
  await press(page, "Age 3");
  await settled(page);
  const boards = [
    "--civilization",
    "Giza Day",
    "--left-civilization",
    "Rhodes Day",
    "--right-civilization",
    "Ephesus Day",
  ];
  expect(await downloadedJson(page)).toEqual(
    commandLine(["wonders", "options", "--edition", "2", "--age", "3", ...boards]),
  );
  await seat(page, "Left", "Halicarnassus Night", ["Sawmill"]);
  await inspect(page, "wonders-second");
  await page.getByLabel("Edition").selectOption("1");
  await expect(page.getByRole("button", { name: /^Left / })).toContainText("Halicarnassus B");
  await press(page, "Undo");
  await expect(page.getByRole("button", { name: /^Left / })).toContainText(/Halicarnassus Night.*2 wood/);
});
