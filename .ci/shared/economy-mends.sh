#!/usr/bin/env bash
# Values, fixes and headroom on real servers. Needs a Python virtual environment first on the PATH.
set -euo pipefail
pip install --quiet highspy
PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="$SHARED/baselines" python3 "$(dirname "$0")/economy_mends.py"
