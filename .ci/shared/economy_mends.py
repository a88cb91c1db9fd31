"""`outwit economy items`, `fix` and the headroom on real servers, against HiGHS and against `check`."""

from __future__ import annotations

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import economy as baseline

OUTWIT = os.environ["OUTWIT"]
MINECRAFT = Path(os.environ["SHARED"]) / "data/minecraft"
NUMBER = re.compile(rb"[0-9]+(?:\.[0-9]+)?")


def outwit(*arguments: Path | str) -> Any:
    run = subprocess.run([OUTWIT, "economy", *arguments, "--json"], capture_output=True, check=False)
    assert run.returncode in (0, 1), (arguments, run.stderr)
    return json.loads(run.stdout)


def verdict(*arguments: Path | str) -> str:
    return str(outwit("check", *arguments)["verdict"])


@contextmanager
def copy_of(server: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(server, Path(folder, "server"), copy_function=shutil.copyfile))
        for path in [copy, *copy.rglob("*")]:
            path.chmod(0o755)
        yield copy


def values_agree(server: Path, pack: Path) -> int:
    with tempfile.NamedTemporaryFile(suffix=".json") as export:
        subprocess.run([OUTWIT, "economy", "export", server, pack, "-o", export.name], check=True, capture_output=True)
        read = baseline.Economy.load(export.name)
    culprits = {exploit["culprit"] for exploit in outwit("check", server, pack)["exploits"]}
    expected, _ = baseline.items(read, culprits)
    items = {item["good"]: item for item in outwit("items", server, pack)["items"]}
    assert items.keys() == expected.keys()
    for good, (worth, cost) in expected.items():
        for ours, theirs in ((items[good]["worth"], worth), (items[good].get("cost", math.inf), cost)):
            assert math.isclose(ours, theirs, rel_tol=1e-5, abs_tol=1e-9), (good, ours, theirs)
    return len(items)


def a_step_back_brings_an_exploit(server: Path, mended: Path, pack: Path, change: dict[str, Any]) -> None:
    """Moves the new number by its last decimal, towards the old one."""
    file = Path(change["file"]).relative_to(mended)
    lines = (mended / file).read_bytes().splitlines(keepends=True)
    old, new = (
        NUMBER.finditer(text[change["line"] - 1]) for text in ((server / file).read_bytes().splitlines(), lines)
    )
    number = next(ours for theirs, ours in zip(old, new, strict=True) if theirs[0] != ours[0])
    value = Decimal(number[0].decode())
    assert value == Decimal(change["to"]), change
    step = Decimal(1).scaleb(int(value.as_tuple().exponent)).copy_sign(Decimal(change["from"]) - value)
    line = lines[change["line"] - 1]
    lines[change["line"] - 1] = line[: number.start()] + str(value + step).encode() + line[number.end() :]
    with copy_of(mended) as nearer:
        (nearer / file).write_bytes(b"".join(lines))
        assert verdict(nearer, pack) == "exploits", change


def fix_is_least(server: Path, pack: Path, *flags: str) -> int:
    with copy_of(server) as mended:
        changes = outwit("fix", mended, pack, "--write", *flags)["changes"]
        assert verdict(mended, pack) == "clean"
        for file in (path.relative_to(server) for path in server.rglob("*") if path.is_file()):
            assert NUMBER.split((server / file).read_bytes()) == NUMBER.split((mended / file).read_bytes()), file
        headroom_is_tight(mended, pack)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda change: a_step_back_brings_an_exploit(server, mended, pack, change), changes))
    return len(changes)


def headroom_is_tight(mended: Path, pack: Path) -> float:
    safe = float(outwit("check", mended, pack)["safe_discount"])
    assert verdict(mended, pack, "--discount", f"{max(safe - 1e-9, 0):.12f}") == "clean"
    assert verdict(mended, pack, "--discount", f"{safe + 0.01:.12f}") == "exploits"
    return safe


def margin_holds(server: Path, pack: Path) -> float:
    with copy_of(server) as mended:
        outwit("fix", mended, pack, "--write", "--margin", "10%")
        assert verdict(mended, pack, "--discount", "10%") == "clean"
        return headroom_is_tight(mended, pack)


if __name__ == "__main__":
    for name, known in json.loads((MINECRAFT / "expected.json").read_text()).items():
        paths = MINECRAFT / "servers" / name, MINECRAFT / "packs" / known["pack"]
        print(
            f"{name}: {values_agree(*paths)} values agree; {fix_is_least(*paths)} selling prices mend it,",
            f"or {fix_is_least(*paths, '--change', 'buy')} buying prices;",
            f"with a margin of 10% it is safe up to {margin_holds(*paths):.2%}",
        )
