"""Opens every kind of report in headless Chromium, at two widths, in light and dark.

    browser.py OUTWIT FOLDER

The pages and their screenshots are left in FOLDER. $CHROMIUM names the browser if it is not `chromium` on the PATH.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
COMMANDS = {
    "play": "market play sicily --level 4 --players greedy,explorer,random -m 300 -s 7",
    "crowd": "market play {folder}/large.json --level 1 --players explorer,greedy -n 20 -m 2000 -s 7",
    "simulate": "market simulate sicily --players greedy,explorer,random --games 300 -s 7",
    "loop": "market loops sicily --best",
    "prices": "market loops fair",
    "check": "market check {folder}/large.json",
    "evolve": "rps evolve --humans examples/rps/games.csv --generations 15 -s 7 --out {folder}/run --force",
    "tournament": "rps tournament rock cycle copy evolved markov reader --games 50 -s 7",
    "squares": "puzzle squares 13 11",
    "search": "puzzle search -s 1",
    "hostile-play": "market play tests/reports/hostile.toml --level 3 --players '<script>=greedy,random' -m 40 -s 7",
    "economy": "economy check examples/server",
    "hostile-economy": "economy check tests/reports/hostile.toml",
    "hostile-check": "market check tests/reports/hostile.toml",
}
# Text in a picture that leaves the window, or is too small to read.
UNREADABLE = """() => [...document.querySelectorAll("svg text")].filter((text) => {
    const box = text.getBoundingClientRect();
    const isOutside = !text.closest(".scroll") && (box.left < 0 || box.right > innerWidth);
    const { a, b } = text.getScreenCTM();
    return box.width > 0 && (isOutside || parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < 9);
}).map((text) => text.textContent)"""

# Cells and names that leave the window.
CUT_OFF = """() => [...document.querySelectorAll("td, .good")]
    .filter((box) => box.getBoundingClientRect().right > innerWidth).map((box) => box.textContent)"""


def move_the_slider(page, ending):
    def state():
        places = page.locator(".teddy").evaluate_all("all => all.map((teddy) => teddy.getAttribute('transform'))")
        return page.inner_text("#story"), page.locator(".cursor").first.get_attribute("x1"), places

    start = state()
    assert start[0] == "Before the first turn.", start
    page.press("#turn", "ArrowRight")
    assert state()[0].startswith("Turn "), state()
    page.get_by_label("Earlier").click()
    assert state() == start, state()
    page.press("#turn", "End")
    assert state()[0].startswith(f"Turn {ending['turns']:,},") and state()[1] != start[1], state()
    winner = ending["ranking"][0]
    shown = page.locator("#seats tbody tr").nth(winner["teddy"]).locator("td").last.inner_text()
    assert abs(float(shown.replace(",", "")) - winner["value"]) <= winner["value"] / 1000, shown
    seen = set()
    for frame in range(10, 20):
        page.fill("#turn", str(frame))
        seen.add(tuple(state()[2]))
    assert len(seen) > 1, "no teddy moves on the map"


def use_the_table_of_profits(page):
    table = page.locator("table.searchable", has_text="Stems from")
    rows = table.locator("tr.opens:visible")
    culprits = rows.locator("td:nth-child(3)")
    assert culprits.all_inner_texts() == ["sell Blocks/bookshelf", "sell Essentials/iron_block"]
    table.get_by_role("button", name="Culprit").click()
    table.get_by_role("button", name="Culprit").click()
    assert culprits.first.inner_text() == "sell Essentials/iron_block"
    table.get_by_role("button", name="Gain a sale").click()
    assert culprits.first.inner_text() == "sell Blocks/bookshelf"
    page.get_by_label("Search this table").first.fill("Iron Block")
    assert culprits.all_inner_texts() == ["sell Essentials/iron_block"]
    assert table.locator(".flow:visible").count() == 0
    rows.first.press("Enter")
    assert "Gain: 10 Coin" in table.locator(".flow:visible").inner_text()
    assert not page.evaluate(CUT_OFF), page.evaluate(CUT_OFF)


def check(page, file, answer):
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("dialog", lambda dialog: (errors.append(f"a script ran: {dialog.message}"), dialog.dismiss()))
    page.on("request", lambda request: request.url == file.as_uri() or errors.append(f"it asks for {request.url}"))
    page.goto(file.as_uri())
    if "event" in answer:
        move_the_slider(page, answer)
    if file.stem == "economy":
        use_the_table_of_profits(page)
    if file.stem.startswith("hostile"):
        assert "<script>" in page.inner_text("main") and page.locator("img").count() == 0
    assert page.locator("main svg").count() > 0, "no picture"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
    assert not page.evaluate(UNREADABLE), page.evaluate(UNREADABLE)
    assert not errors, errors


def main(binary, folder):
    def outwit(command):
        words = [binary, *shlex.split(command.format(folder=shlex.quote(str(folder)))), "--json"]
        run = subprocess.run(words, cwd=ROOT, check=False, stdout=subprocess.PIPE)
        assert run.returncode == int(command.startswith("economy check")), command
        return json.loads(run.stdout)

    folder.mkdir(parents=True, exist_ok=True)
    outwit("market generate --goods 20 --exchanges 120 --trades 20 -s 7 -o {folder}/large.json")
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium")) or sys.exit("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        for name, command in COMMANDS.items():
            answer = outwit(f"{command} --report {{folder}}/{name}.html")
            for width in (1100, 360):
                page = browser.new_page(viewport={"width": width, "height": 700})
                check(page, folder / f"{name}.html", answer)
                colours = set()
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
                    page.screenshot(path=folder / f"{name}-{width}-{scheme}.png", full_page=True)
                assert len(colours) == 2, "light and dark look the same"
                page.close()
            print(f"ok: {name}")


if __name__ == "__main__":
    main(str(Path(shutil.which(sys.argv[1]) or sys.argv[1]).resolve()), Path(sys.argv[2]).resolve())
