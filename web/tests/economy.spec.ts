import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import type { Page } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";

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

const EXAMPLES = join(ROOT, "examples");

function verdict(page: Page) {
  return page.locator(".headline");
}

async function give(page: Page, files: Record<string, string | Uint8Array>) {
  const offered = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(content),
  }));
  await page.locator("input[type=file]").first().setInputFiles(offered);
}

async function editPrice(page: Page, key: string, price: string) {
  await page.getByLabel(`Price of ${key}`).fill(price);
  await page.keyboard.press("Enter");
}

function save(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

test.beforeEach(async ({ page }) => {
  await open(page, "economy");
  await expect(verdict(page)).toContainText("3 exploits");
});

test("it opens on an example, with the command line's answer", async ({ page }) => {
  expect(await downloadedJson(page)).toEqual(commandLine(["economy", "check", "server"], EXAMPLES));
  await page.getByRole("button", { name: "Open sell Blocks/bookshelf" }).click();
  await expect(page.locator(".flow figcaption")).toHaveText("Gain: 29 Coin");
  await expect(page.getByLabel("Price of buy Farming/leather")).toHaveValue("8");
  await inspect(page, "economy");
  expect((await downloaded(page, "Report")).toString()).toContain("<h1>3 exploits");
});

test("items are searched, sorted and opened", async ({ page }) => {
  await press(page, "Items");
  await page.getByLabel("Search the items").fill("iron");
  await expect(page.locator("tbody tr")).toHaveText([/iron_block/, /iron_ingot/]);
  await page.getByRole("button", { name: /^cost/ }).click();
  await page.getByRole("button", { name: /^cost/ }).click();
  await expect(page.locator("tbody tr")).toHaveText([/iron_ingot/, /iron_block/]);
  await page.getByLabel("Search the items").fill("book");
  await page.getByRole("button", { name: "Open book", exact: true }).click();
  await expect(page.getByText("To get one for 14 Coin")).toBeVisible();
  await inspect(page, "economy-items");
});

test("the verdict follows an edited price and a dragged discount", async ({ page }) => {
  await press(page, "Prices");
  await editPrice(page, "sell Blocks/bookshelf", "40.5");
  await expect(verdict(page)).toContainText("2 exploits");
  await inspect(page, "economy-prices");
  await editPrice(page, "sell Blocks/bookshelf", "forty");
  await expect(page.getByRole("alert")).toContainText('"forty" cannot be the price of "sell Blocks/bookshelf"');
  await expect(verdict(page)).toContainText("2 exploits");
  expect((await downloaded(page, "Report")).toString()).toContain("files' own: sell Blocks/bookshelf at 40.5");
  await page.getByRole("button", { name: "Take back sell Blocks/bookshelf" }).click();
  await page.getByLabel("Discount on every purchase").fill("60");
  await expect(page.getByText("Assumed: a discount of 60%")).toBeVisible();
  const expected = commandLine(["economy", "check", "server", "--discount", "60%"], EXAMPLES);
  expect(await downloadedJson(page)).toEqual(expected);
});

test("pasted cells are doubted, settled and mended, and the command line agrees", async ({ page }, { outputDir }) => {
  const cells = "Item\tBuy\tSell\tHaggle\nIron\t10\t8\t50%\nWood\t4\t2\t10%\n";
  await page.getByText("Paste cells").click();
  await page.getByLabel("Cells copied from a sheet").fill(cells);
  await press(page, "Add these cells");
  await expect(verdict(page)).toContainText("Unsure");
  await press(page, "What was read");
  await inspect(page, "economy-doubt");
  await page.getByLabel("Haggle holds").selectOption("bonus");
  await expect(verdict(page)).toContainText("1 exploit: it pays 1.2 times");
  await press(page, "Mend");
  await expect(page.getByText("Lowering 1 selling price ends every exploit")).toBeVisible();
  await inspect(page, "economy-mend");
  await press(page, "Take these prices");
  await expect(verdict(page)).toContainText("Clean");

  await reload(page);
  await expect(verdict(page)).toContainText("Clean");
  const mended = unzipSync(await downloaded(page, "Mended files"));
  expect(Buffer.from(mended["pasted-1.csv"] ?? []).toString()).toBe(`\uFEFF${cells.replace("\t8\t", "\t6\t")}`);
  save(outputDir, { ...mended, "outwit.toml": await downloaded(page, "outwit.toml") });
  const expected = commandLine(["economy", "check"], outputDir) as { assumed: object };
  const edited = [{ key: "sell Iron", file: "pasted-1.csv", line: 2, from: "8", to: "6" }];
  expect(await downloadedJson(page)).toEqual({ ...expected, assumed: { ...expected.assumed, edited } });
});

test("a folder is read as the command line reads it, with its outwit.toml", async ({ page }, { outputDir }) => {
  const exploit = "item,buy,sell\nGold,1,9\n";
  const files = {
    "prices.csv": "item,buy,sell\nIron,10,9\n",
    ".git/old.csv": exploit,
    "outwit.toml": "discount = '20%'",
  };
  save(join(outputDir, "game"), files);
  await page.locator("input[webkitdirectory]").setInputFiles(join(outputDir, "game"));
  await expect(verdict(page)).toContainText("1 exploit: it pays 1.125 times");
  await expect(page.getByText("The options are now those of game/outwit.toml")).toBeVisible();
  expect(await downloadedJson(page)).toEqual(commandLine(["economy", "check", "game", "--discount", "20%"], outputDir));
});

test("a dropped archive's files are mended under their own paths", async ({ page }) => {
  const archive = zipSync({ "shop/prices.csv": new TextEncoder().encode("item,buy,sell\r\nIron,10,12\r\n") });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "game.zip"));
      return transfer;
    },
    [...archive],
  );
  await page.dispatchEvent(".headline", "drop", { dataTransfer });
  await expect(verdict(page)).toContainText("1 exploit");
  await page.getByRole("button", { name: "Open sell Iron" }).click();
  await editPrice(page, "buy Iron", "12.25");
  await expect(verdict(page)).toContainText("Clean");
  const mended = unzipSync(await downloaded(page, "Mended files"));
  expect(Buffer.from(mended["game.zip/shop/prices.csv"] ?? []).toString()).toBe("item,buy,sell\r\nIron,12.25,12\r\n");
});

test("a workbook's edits are listed by cell", async ({ page }) => {
  await page.locator("input[type=file]").first().setInputFiles(join(ROOT, "web/tests/shop.xlsx"));
  await expect(verdict(page)).toContainText("1 exploit");
  await press(page, "Mend");
  await press(page, "Take these prices");
  await expect(verdict(page)).toContainText("Clean");
  await page.getByText("1 edited price must be changed by hand").click();
  await expect(page.getByText("shop.xlsx, Prices!C2: 12 to 10")).toBeVisible();
  await expect(page.getByRole("button", { name: "Mended files" })).toBeDisabled();
});

test("a bad file gets the library's message beside it, and loses nothing", async ({ page }) => {
  await give(page, { "prices.csv": "item,buy,sell\nIron,10,12\n" });
  await expect(verdict(page)).toContainText("1 exploit");
  await page.getByLabel("Discount on every purchase").fill("50");
  await give(page, { "mods.zip": "not an archive" });
  await expect(page.getByRole("listitem").filter({ hasText: "mods.zip" }).getByRole("alert")).toContainText(
    "mods.zip: ",
  );
  await expect(verdict(page)).toHaveText("No verdict: there is a problem with mods.zip");
  await inspect(page, "economy-problem");
  await press(page, "Remove mods.zip");
  await expect(verdict(page)).toContainText("1 exploit: it pays 2.4 times");
});

test("names stay text", async ({ page }) => {
  const name = "<img src=x onerror=alert>";
  await give(page, { [`${name}.csv`]: `item,buy,sell,<b>Odd</b>\n${name},10,12,7\n` });
  await page.getByRole("button", { name: `Open sell ${name}` }).click();
  await expect(page.locator(".flow")).toContainText(name);
  for (const other of ["Items", "Prices", "Mend", "What was read"]) {
    await expect(page.locator("img")).toHaveCount(0);
    await press(page, other);
    await settled(page);
    await expect(page.locator("main")).toContainText(name);
  }
  await expect(page.locator("img")).toHaveCount(0);
});

test("a file that replaces another says so, drops its edits, and can be undone", async ({ page }) => {
  await give(page, { "prices.csv": "item,buy,sell\nIron,10,12\n" });
  await page.getByRole("button", { name: "Open sell Iron" }).click();
  await editPrice(page, "sell Iron", "5");
  await expect(verdict(page)).toContainText("Clean");
  await give(page, { "prices.csv": "item,buy,sell\nIron,10,50\n" });
  await expect(verdict(page)).toContainText("pays 5 times");
  await expect(page.getByText("The earlier prices.csv is no longer read, with 1 edited price.")).toBeVisible();
  await press(page, "Undo");
  await expect(page.locator(".verdict")).toContainText("sell Iron at 5");
});

test("an edit stays with its number when another file goes, and Undo does not outlast it", async ({ page }) => {
  const shop = (price: number) => `item,buy,sell\nIron,10,${price}\n`;
  await give(page, { "a.csv": shop(1), "b.csv": shop(12), "c.csv": shop(3), "d.csv": shop(4) });
  await press(page, "Remove d.csv");
  await expect(page.getByRole("button", { name: "Undo" })).toBeVisible();
  await page.getByRole("button", { name: "Open sell Iron #2" }).click();
  await editPrice(page, "sell Iron #2", "5");
  await expect(verdict(page)).toContainText("Clean");
  await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(0);
  await press(page, "Remove a.csv");
  await expect(page.locator(".verdict")).toContainText("sell Iron at 5");
  const mended = Object.entries(unzipSync(await downloaded(page, "Mended files")));
  expect(mended.map(([name, bytes]) => [name, Buffer.from(bytes).toString()])).toEqual([["b.csv", shop(5)]]);
});

test("a mend finds its number after an edit has taken a sale away", async ({ page }) => {
  const shops = (first: number, second: number) => `item,buy,sell\nIron,10,${first}\nIron,11,${second}\nIron,12,9\n`;
  await give(page, { "shops.csv": shops(3, 12) });
  await press(page, "Prices");
  await enter(page, "Price of sell Iron", "0");
  await expect(page.locator(".verdict")).toContainText("sell Iron at 0");
  await press(page, "Exploits");
  await press(page, "Open sell Iron");
  await expect(page.getByLabel("Price of sell Iron")).toHaveValue("12");
  await press(page, "Mend");
  await press(page, "Take these prices");
  await expect(verdict(page)).toContainText("Clean");
  const mended = unzipSync(await downloaded(page, "Mended files"));
  expect(Buffer.from(mended["shops.csv"] ?? []).toString()).toBe(shops(0, 10));
});

test("an encoding is for files, and not for pasted cells", async ({ page }) => {
  const recipes = Buffer.from("inputs,outputs\n3 Iron,Épée\n2 Iron,Nail", "latin1");
  await give(page, { "recipes.csv": recipes, "outwit.toml": "encoding = 'windows-1252'" });
  await expect(page.getByText("The options are now")).toBeVisible();
  await page.getByText("Paste cells").click();
  await page.getByLabel("Cells copied from a sheet").fill("item,buy,sell\nIron,10,\nÉpée,,40\nNail,,1");
  await press(page, "Add these cells");
  await expect(verdict(page)).toContainText("1 exploit");
});

test("pasted cells can be mended and downloaded", async ({ page }) => {
  const cells = page.getByLabel("Cells copied from a sheet");
  await page.getByText("Paste cells").click();
  await cells.fill("Iron\t10\t12\n");
  await press(page, "Add these cells");
  await expect(verdict(page)).toContainText("No verdict");
  await press(page, "Edit pasted-1.csv");
  const mended = `Item\tBuy\tSell\n${await cells.inputValue()}`;
  await cells.fill(mended);
  await press(page, "Replace pasted-1.csv");
  await expect(verdict(page)).toContainText("1 exploit: it pays 1.2 times");
  expect((await downloaded(page, "Download pasted-1.csv")).toString()).toBe(`\uFEFF${mended}`);
});

test("a button that accepts several doubts says so", async ({ page }) => {
  const sheet = (item: string) => `item,buy,sell,Haggle\n${item},10,8,7\n`;
  await give(page, { "a.csv": sheet("Iron"), "b.csv": sheet("Wood") });
  await page.getByRole("button", { name: "All 2 like it are harmless" }).first().click();
  await expect(verdict(page)).toContainText("Clean");
});

test("no option outlasts the last file", async ({ page }) => {
  await give(page, { "prices.csv": "item,buy,sell\nIron,10,12\n", "outwit.toml": "ignore = 'sell Iron'" });
  await expect(verdict(page)).toContainText("Clean");
  await press(page, "Remove prices.csv");
  await give(page, { "other.csv": "item,buy,sell\nIron,10,50\n" });
  await expect(verdict(page)).toContainText("pays 5 times");
});

test("files that cannot be told apart, or a broken outwit.toml, add nothing and say so", async ({ page }) => {
  const twin = (text: string) => ({ name: "prices.csv", mimeType: "", buffer: Buffer.from(`item,buy,sell\n${text}`) });
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles([twin("Iron,10,12"), twin("Tin,1,3")]);
  await expect(page.getByRole("alert")).toContainText("Nothing was added. Two of these files are called prices.csv");
  await give(page, { "other.csv": "item,buy,sell\nIron,10,50\n", "outwit.toml": "discont = 1" });
  await expect(page.getByRole("alert")).toContainText("Nothing was added. outwit.toml, line 1");
});
