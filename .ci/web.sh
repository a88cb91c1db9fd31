#!/usr/bin/env bash
# Builds the page as users get it, lints it, and uses it in Chromium. Screenshots are left in target/page.
# Needs $OUTWIT, the binary to compare with, and Chromium, which browser.sh installs.
set -euo pipefail
cd "$(dirname "$0")/../web"

cargo fmt --manifest-path engine/Cargo.toml --all --check
CARGO_TARGET_DIR=$PWD/../target cargo clippy --manifest-path engine/Cargo.toml --workspace --locked -- -D warnings
./build
npm run --silent check
[ -d "${SHARED:-../../shared}/data" ] || echo "SKIPPED: the page on a real server, as the shared data is absent"
npm test --silent
