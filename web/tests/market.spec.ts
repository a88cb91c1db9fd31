import { mkdirSync } from "node:fs";
import { join } from "node:path";

import {
  commandLine,
  downloadedJson,
  enter,
  expect,
  inspect,
  open,
  outwit,
  press,
  reload,
  ROOT,
  settled,
  test,
} from "./page";

/** The page's own example, but for its players. */
const GAME = ["sicily", "--max-time", "300", "--seed", "1"];
const PLAYERS = "loop,greedy,random";

test.beforeEach(async ({ page }) => {
  await open(page, "market");
  await expect(page.locator(".headline")).toContainText("wins with");
});

test("a game is the command line's, and is played and paused with its thefts and values", async ({ page }) => {
  expect(await downloadedJson(page)).toEqual(commandLine(["market", "play", ...GAME, "--players", PLAYERS]));
  await expect(page.getByRole("img", { name: "The values of goods over time" })).toBeVisible();
  const turn = page.getByLabel("Turn", { exact: true });
  await page.getByLabel("Speed").selectOption("40");
  await press(page, "Play");
  await expect(page.locator(".theft").first()).toContainText("robs");
  await press(page, "Pause");
  const paused = await turn.inputValue();
  await inspect(page, "market");
  await expect(turn).toHaveValue(paused);
  await turn.fill("0");
  await expect(page.locator(".story")).toHaveText("Before the first turn.");
});

test("a person's game outlasts a reload, and is the one that the command line plays", async ({ page }) => {
  await press(page, "Take a seat");
  await expect(page.locator(".headline")).toHaveText("Time 0 of 300: your turn at Catane");
  await enter(page, "Times to make Buy a wrench", "9999");
  await expect(page.getByText("You have made")).toHaveCount(0);
  await enter(page, "Times to make Buy a wrench", "20");
  await expect(page.locator(".headline")).toHaveText("Time 6 of 300: your turn at Messina");
  await expect(page.locator(".news")).toContainText('teddy 0 (you) makes "Buy a wrench" ×20');
  await inspect(page, "market-seat");
  await reload(page);
  await press(page, "Pass for 10");
  await expect(page.locator(".headline")).toContainText("Time 16 of 300");
  await enter(page, "Times to make Refit", "3");
  await expect(page.locator(".headline")).toContainText("Time 19 of 300");
  await press(page, "Pass to the end");
  const words = ["market", "play", ...GAME, "--players", `you=human,${PLAYERS}`];
  expect(await downloadedJson(page)).toEqual(commandLine(words, ROOT, "0 20\npass 10\n0 3\nquit\n"));
});

test("the amounts that a seat offers are those of its world", async ({ page }) => {
  await press(page, "Take a seat");
  const times = page.getByLabel(/^Times to make/).first();
  await expect(times).toHaveValue("150");
  const world = { exchanges: [{ name: "Hive", trades: [{ give: { Honey: 100 }, get: { Wax: 1 } }] }] };
  const file = { name: "hive.json", mimeType: "", buffer: Buffer.from(JSON.stringify(world)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(times).toHaveValue("10");
});

test("a tournament is the command line's, and a long one shows progress and stops", async ({ page }) => {
  await press(page, "Tournament");
  await expect(page.locator(".headline")).toContainText("wins most");
  const expected = commandLine(["market", "simulate", ...GAME, "--players", PLAYERS, "--games", "200"]);
  expect(await downloadedJson(page)).toEqual(expected);
  await inspect(page, "market-tournament");
  await enter(page, "Games", "100000000");
  await expect(page.getByRole("progressbar")).toHaveAttribute("max", "100000000");
  await press(page, "Stop");
  await expect(page.getByText("Stopped.")).toBeVisible();
  await enter(page, "Games", "3");
  await expect(page.getByText(/^3 games/)).toBeVisible();
});

test("the best policy and the loop of a user's world lie on its map", async ({ page }) => {
  await page.locator("input[type=file]").setInputFiles(join(ROOT, "worlds/sicily.toml"));
  await press(page, "Best policy");
  await expect(page.locator(".headline")).toContainText("proved");
  await settled(page);
  expect(await downloadedJson(page)).toEqual(commandLine(["market", "solve", "--strategy", "positional", "-m", "300"]));
  await inspect(page, "market-policy");
  await press(page, "Loop");
  await expect(page.locator(".headline")).toContainText("Positive loop");
  await expect(page.locator(".map .edge.on")).toHaveCount(7);
  expect(await downloadedJson(page)).toEqual(commandLine(["market", "loops", "sicily.toml"], join(ROOT, "worlds")));
  await inspect(page, "market-loop");
});

test("a log is refereed and shown", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const log = join(outputDir, "game.jsonl");
  outwit(["market", "play", "catane", "-m", "50", "-s", "4", "--players", "random,greedy", "--log", log]);
  await press(page, "Open a log");
  await page.locator("input[type=file]").setInputFiles(log);
  expect(await downloadedJson(page)).toEqual(commandLine(["market", "replay", log]));
  await expect(page.getByRole("table", { name: "The teddies" })).toContainText("greedy");
  await page.locator("input[type=file]").setInputFiles(join(ROOT, "worlds/fair.toml"));
  await expect(page.getByRole("alert")).toContainText("fair.toml, line 1");
  await reload(page);
  await expect(page.getByRole("table", { name: "The teddies" })).toContainText("greedy");
});

test("a bad world gets the library's message, and the other choices stay", async ({ page }) => {
  await press(page, "Add single");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mine.toml", mimeType: "", buffer: Buffer.from("goods = 3") });
  await expect(page.locator(".given").getByRole("alert")).toContainText("mine.toml, line 1");
  await expect(page.getByLabel("World", { exact: true })).toHaveValue("sicily");
  await page.getByLabel("World", { exact: true }).selectOption("catane");
  await expect(page.getByRole("table", { name: "The teddies" })).toContainText("single");
});

test("every strategy plays in the browser as on the command line", async ({ page }) => {
  const others = ["single", "explorer", "positional", "planner", "champion"];
  for (const strategy of others) await press(page, `Add ${strategy}`);
  await expect(page.getByRole("table", { name: "The teddies" })).toContainText("champion");
  await settled(page);
  const players = [PLAYERS, ...others].join();
  expect(await downloadedJson(page)).toEqual(commandLine(["market", "play", ...GAME, "--players", players]));
});
