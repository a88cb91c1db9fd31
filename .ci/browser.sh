#!/usr/bin/env bash
# Opens every report in headless Chromium, and leaves the screenshots in target/reports.
# Needs $OUTWIT, the binary, and a Python virtual environment first on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
  as_root=(env)
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
fi
pip install --quiet playwright
python3 tests/reports/browser.py "$OUTWIT" target/reports
