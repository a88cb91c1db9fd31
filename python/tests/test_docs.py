import doctest
import importlib
import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/python.md"


@pytest.mark.parametrize("name", ["", ".market", ".rps", ".wonders", ".puzzles", ".exercices", ".envs"])
def test_docstrings(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"outwit{name}"))
    assert attempted and not failed


def test_the_manual(monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "the manual", str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed
