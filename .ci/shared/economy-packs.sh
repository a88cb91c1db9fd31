#!/usr/bin/env bash
# A modpack as it lies on disk, and the factory games.
set -euo pipefail
python3 "$(dirname "$0")/economy_games.py" packs
