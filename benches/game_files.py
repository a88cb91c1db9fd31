"""Time and memory of `outwit economy` on a generated modpack and on Factorio's dump, whole process.

    cargo build --release && python3 benches/game_files.py [DATA-RAW-DUMP.zip]

Beside each is Python's `zipfile` and `json` on the same files, which only unpack and parse them. Each figure is the
best of three runs, taken in turns. `--write FOLDER` only writes the modpack.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

OUTWIT = os.environ.get("OUTWIT", str(Path(__file__).resolve().parent.parent / "target/release/outwit"))
JARS, RECIPES, ITEMS_A_MOD, TEXTURES_A_MOD = 300, 100_000, 100, 300
PARSE_ONLY = """
import json, sys, zipfile
for path in sys.argv[1:]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith(".json"):
                json.loads(archive.read(name))
"""


def recipe(rng: random.Random, mod: int) -> dict[str, Any]:
    """A recipe that makes an item from earlier ones, of its own mod or of any before it."""
    made = rng.randrange(10, ITEMS_A_MOD)

    def ingredient() -> dict[str, str]:
        source = rng.choice([mod, mod, rng.randint(0, mod)])
        if rng.random() < 0.15:
            return {"tag": f"mod{source}:ores"}
        return {"item": f"mod{source}:item_{rng.randrange(made)}"}

    result = {"item": f"mod{mod}:item_{made}", "count": rng.randint(1, 4)}
    shape = rng.random()
    if shape < 0.5:
        key = {symbol: ingredient() for symbol in "ABC"}
        return {"type": "minecraft:crafting_shaped", "pattern": ["ABA", "BCB", "ABA"], "key": key, "result": result}
    if shape < 0.6:
        return {"type": "minecraft:smelting", "ingredient": ingredient(), "result": result["item"]}
    extra = {"item": f"mod{mod}:item_{rng.randrange(made, ITEMS_A_MOD)}", "chance": 0.25}
    return {"type": f"mod{mod}:machine", "ingredients": [ingredient(), ingredient()], "results": [result, extra]}


def write_modpack(folder: Path) -> None:
    rng = random.Random(1)
    (folder / "mods").mkdir(parents=True)
    for mod in range(JARS):
        with zipfile.ZipFile(folder / f"mods/mod{mod:03}.jar", "w", zipfile.ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/mods.toml", f'[[mods]]\nmodId = "mod{mod}"\n')
            ores = [f"mod{mod}:item_{item}" for item in range(5)]
            jar.writestr(f"data/mod{mod}/tags/items/ores.json", json.dumps({"values": ores}))
            for number in range(mod, RECIPES, JARS):
                jar.writestr(f"data/mod{mod}/recipes/{number}.json", json.dumps(recipe(rng, mod), indent=2))
            for number in range(TEXTURES_A_MOD):
                jar.writestr(f"assets/mod{mod}/textures/{number}.png", rng.randbytes(200), zipfile.ZIP_STORED)


@dataclass(order=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"no answer from {' '.join(command[:4])}")
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compare(name: str, arguments: list[str], archives: list[str]) -> None:
    pairs = [
        (run([OUTWIT, "economy", *arguments]), run([sys.executable, "-c", PARSE_ONLY, *archives])) for _ in range(3)
    ]
    ours, python = (min(runs) for runs in zip(*pairs, strict=True))
    print(
        f"| {name} | {ours.seconds:.2f} | {ours.cpu_seconds:.2f} | {ours.megabytes:.0f} "
        f"| {python.seconds:.2f} | {python.megabytes:.0f} | {ours.seconds / python.seconds:.2f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", nargs="*")
    parser.add_argument("--write", type=Path)
    options = parser.parse_args()
    if options.write:
        write_modpack(options.write)
        return
    print("| Run | Seconds | CPU seconds | MB | Python's seconds | MB | Times as long |\n|---|--:|--:|--:|--:|--:|--:|")
    for dump in options.dumps:
        compare(f"`check` {Path(dump).name}", ["check", dump], [dump])
    with tempfile.TemporaryDirectory() as scratch:
        pack = Path(scratch, "pack")
        # In a process of its own: a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, __file__, "--write", str(pack)], check=True)
        jars = [str(jar) for jar in sorted(pack.glob("mods/*.jar"))]
        compare("`export` the modpack", ["export", str(pack), "-o", str(Path(scratch, "read.json"))], jars)
        compare("`check` the modpack", ["check", str(pack)], jars)


if __name__ == "__main__":
    main()
