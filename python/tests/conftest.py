import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


class CommandLine:
    def run(self, line):
        binary = os.environ.get("OUTWIT", ROOT / "target/release/outwit")
        return subprocess.run([binary, *shlex.split(line)], capture_output=True, text=True)

    def json(self, line):
        done = self.run(f"{line} --json")
        # An exploit is an answer, with exit 1.
        assert done.returncode in (0, line.startswith("economy")), done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def cli():
    return CommandLine()
