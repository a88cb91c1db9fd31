#!/usr/bin/env bash
# The built-in deck against its source, and other implementations' test positions.
set -euo pipefail
data="$SHARED/data/wonders"
cmp <("$OUTWIT" wonders cards --json) <("$OUTWIT" wonders cards --json --deck "$data/deck.json")
python3 - "$OUTWIT" "$data/cases.jsonl" <<'PYTHON'
import json, subprocess, sys

cases = [json.loads(line) for line in open(sys.argv[2])]
batch = "".join(json.dumps(case["position"]) + "\n" for case in cases)
run = subprocess.run([sys.argv[1], "wonders", "cost", "-", "--json"], input=batch, stdout=subprocess.PIPE, text=True, check=True)
for case, answer in zip(cases, map(json.loads, run.stdout.splitlines()), strict=True):
    assert answer["cost"] == case["cost"], (case, answer)
    shares = sorted([payment["left"], payment["right"]] for payment in answer["payments"])
    assert "options" not in case or shares == sorted(case["options"]), (case, answer)
print(f"wonders: the deck and {len(cases)} cases agree")
PYTHON
