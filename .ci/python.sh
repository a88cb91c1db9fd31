#!/usr/bin/env bash
# Checks the Python package as a user gets it: a wheel, in a fresh virtual environment outside the checkout.
# Run from the root, with $OUTWIT (the binary to compare with) set and a virtual environment first on PATH.
set -euo pipefail
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Shared with the root, whose build has compiled most dependencies already.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
cargo fmt --manifest-path python/Cargo.toml --check
cargo clippy --manifest-path python/Cargo.toml --locked -- -D warnings
pip install --quiet maturin
maturin build --release --locked --out "$scratch"

cd "$scratch"
wheel=$(echo outwit-*.whl)
python3 -m venv venv
# Without its extras, the package needs nothing.
venv/bin/pip install --quiet --no-index "$wheel"
venv/bin/python -c 'import outwit; assert outwit.market.simulate(games=5).games == 5'
test "outwit $(venv/bin/python -c 'import outwit; print(outwit.__version__)')" = "$("$OUTWIT" --version)"

venv/bin/pip install --quiet "${wheel}[pettingzoo,ray]" mypy psutil pytest pytest-timeout
venv/bin/mypy --strict --package outwit
venv/bin/pytest --quiet --timeout 180 -p no:cacheprovider "$root/python/tests"
