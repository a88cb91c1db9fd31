#!/usr/bin/env bash
# Every published case of the four puzzles.
set -euo pipefail
python3 .ci/shared/puzzles.py "$OUTWIT" "$SHARED/data/puzzles"
