import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/python.md"


@pytest.mark.parametrize(
    "name",
    [
        "",
        ".economy",
        ".market",
        ".rps",
        ".wonders",
        ".steps",
        ".puzzles",
        ".exercices",
        ".envs",
        ".envs._market",
        ".envs._rps",
        ".envs._gym",
    ],
)
def test_docstrings(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"outwit{name}"))
    assert attempted and not failed


def test_the_manual(monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "the manual", str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


def run_example(*words):
    return subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True).stdout


def test_the_example_of_a_games_json():
    printed = run_example("examples/python/check_game.py", "examples/python/game.json")
    assert "sell Lantern" in printed and "after the fix: clean" in printed


def test_the_example_of_training_learns():
    printed = run_example("examples/python/train.py", "learning.png")
    worth = dict(re.findall(r"(\w+): ([\d,]+) on average", printed))
    assert int(worth["trained"].replace(",", "")) > 1.3 * int(worth["untrained"].replace(",", ""))
    assert Path("learning.png").read_bytes().startswith(b"\x89PNG")
