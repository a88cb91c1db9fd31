#!/usr/bin/env bash
# Real servers' shops against a second reading of them, and the independent checker on each answer.
set -euo pipefail
python3 "$(dirname "$0")/economy_games.py" servers
