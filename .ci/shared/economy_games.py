"""`outwit economy check` on real games' files: `economy_games.py servers` or `economy_games.py packs`."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

OUTWIT = os.environ["OUTWIT"]
SHARED = Path(os.environ["SHARED"])
SERVERS = SHARED / "data/minecraft/servers"
PACKS = SHARED / "data/minecraft/packs"
FACTORIES = SHARED / "data/factories"


@dataclass
class Checked:
    answer: dict[str, Any]
    trades: dict[str, dict[str, Any]]

    @property
    def doubts(self) -> list[str]:
        return [doubt["code"] for doubt in self.answer["doubts"]]

    @property
    def duplications(self) -> dict[str, dict[str, Any]]:
        return {found["culprit"]: found for found in self.answer["exploits"] if found["kind"] == "duplication"}


def check(*arguments: Path | str) -> Checked:
    """The answer, once the independent checker has accepted it, and the trades that it is about."""
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "read.json")
        subprocess.run([OUTWIT, "economy", "export", *arguments, "-o", export], check=True, capture_output=True)
        run = subprocess.run([OUTWIT, "economy", "check", *arguments, "--json"], capture_output=True, check=False)
        assert run.returncode in (0, 1), (arguments, run.stderr)
        checker = [sys.executable, str(SHARED / "check/economy_answer.py"), str(export)]
        subprocess.run(checker, input=run.stdout, check=True, stdout=subprocess.DEVNULL)
        trades = json.loads(export.read_text())["trades"]
    return Checked(json.loads(run.stdout), {trade["key"]: trade for trade in trades})


def servers() -> None:
    for name, expected in json.loads((SHARED / "data/minecraft/expected.json").read_text()).items():
        checked = check(SERVERS / name, PACKS / expected["pack"])
        assert not checked.doubts, (name, checked.answer["doubts"])
        best: dict[str, float] = {}
        for exploit in checked.answer["exploits"]:
            for item in checked.trades[exploit["culprit"]].get("give", {}):
                best[item] = max(best.get(item, 0), exploit.get("multiple", float("inf")))
        for item, multiple in expected["multiples"].items():
            assert best.get(item, 0) >= multiple * 0.999, (name, item, multiple, best.get(item))
        further = [f"{item} {best[item]:.3f}" for item in best if item not in expected["multiples"]]
        print(f"{name}: all {len(expected['multiples'])} items are culprits; further: {', '.join(further) or 'none'}")
    for pack in sorted(PACKS.glob("vanilla-*.zip")):
        assert check(pack).answer["verdict"] == "clean", pack
        assert "unjoined" in check(SERVERS / "dollmithan", pack).doubts, pack
    assert check(SERVERS / "dook").doubts == ["no-recipes"]
    print("the game's own recipes are clean; old names and missing recipes are doubts")


def make_modpack(folder: Path) -> None:
    shutil.copytree(SERVERS / "towny", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    with zipfile.ZipFile(folder / "server.jar", "w") as jar:
        jar.write(PACKS / "vanilla-1.20.1.zip", "META-INF/versions/1.20.1/server-1.20.1.jar")
    (folder / "mods").mkdir()
    for mod in ("forge-tags", "create", "farmersdelight"):
        shutil.copyfile(PACKS / f"{mod}-1.20.1.zip", folder / f"mods/{mod}.jar")


def modpack(folder: Path) -> None:
    make_modpack(folder)
    checked = check(folder)
    read = sum(key.startswith(("create:", "farmersdelight:")) and " " not in key for key in checked.trades)
    assert read >= 1300, read
    assert "unread-recipes" not in checked.doubts, checked.answer["doubts"]
    print(f"modpack: {read} of the two mods' recipes are read; duplications: {', '.join(checked.duplications)}")

    planted = folder / "world/datapacks/planted/data/planted/recipes/unpack.json"
    planted.parent.mkdir(parents=True)
    recipe = {"ingredients": [{"item": "create:zinc_block"}], "result": {"item": "create:zinc_ingot", "count": 10}}
    planted.write_text(json.dumps({"type": "minecraft:crafting_shapeless", **recipe}))
    whole = (folder / "mods/create.jar").read_bytes()
    (folder / "mods/cut-short.jar").write_bytes(whole[: len(whole) // 2])
    after = check(folder)
    assert set(after.duplications) - set(checked.duplications) == {"planted:unpack"}, list(after.duplications)
    assert any("cut-short.jar" in doubt.get("file", "") for doubt in after.answer["doubts"])
    print("modpack: a planted duplication is blamed on its data pack, and a damaged jar is a doubt")


def factories() -> None:
    for dump in sorted(FACTORIES.glob("factorio-*.zip")):
        checked = check(dump)
        assert checked.trades["uranium-processing"]["get"]["uranium-235"] == "0.007"
        assert not checked.doubts
        print(f"{dump.name}: {len(checked.trades)} trades; duplications: {', '.join(checked.duplications) or 'none'}")
    space_age = FACTORIES / "factorio-2.0.77-space-age.zip"
    assert check(space_age).trades["iron-gear-wheel-recycling"]["get"] == {"iron-plate": "0.5"}
    boosted = check(space_age, "--productivity", "50%").trades["kovarex-enrichment-process"]["get"]
    assert boosted == {"uranium-235": "41.5", "uranium-238": "2"}, boosted
    for data in sorted(FACTORIES.glob("factoriolab-*.json")):
        assert check(data).answer["verdict"] == "clean", data
    print("FactorioLab: Satisfactory and Dyson Sphere Program are clean")


if __name__ == "__main__":
    if sys.argv[1] == "servers":
        servers()
    else:
        with tempfile.TemporaryDirectory() as scratch:
            modpack(Path(scratch, "modpack"))
        factories()
