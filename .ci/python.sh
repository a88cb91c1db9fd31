#!/usr/bin/env bash
# Checks the Python package as a user gets it: the source distribution and a wheel, each in a fresh virtual environment
# outside the checkout.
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
maturin sdist --out "$scratch"

cd "$scratch"
tar --extract --file outwit-*.tar.gz
source=$(echo "$scratch"/outwit-*/)
cp -r "$root/examples/server" server
python3 -m venv from-source
python3 -m venv venv
# Both are built from the one unpacked folder, so cargo compiles the library once.
from-source/bin/pip install --quiet "$source"
(cd "$source" && maturin build --release --locked --out "$scratch")
wheel=$(echo outwit-*.whl)
# Without its extras, the package needs nothing.
venv/bin/pip install --quiet --no-index "$wheel"

"$OUTWIT" economy check server --json >expected.json || [ $? = 1 ]
for python in from-source/bin/python venv/bin/python; do
  "$python" -c '
import json, outwit
answer = outwit.economy.check("server")
assert answer.exploits and answer.to_dict() == json.load(open("expected.json"))
assert outwit.market.simulate(games=5).games == 5'
  test "outwit $("$python" -c 'import outwit; print(outwit.__version__)')" = "$("$OUTWIT" --version)"
done

venv/bin/pip install --quiet "${wheel}[pettingzoo,ray]" matplotlib mypy pandas polars psutil pytest pytest-timeout supersuit
venv/bin/mypy --strict --package outwit
venv/bin/mypy --strict "$root"/examples/python/*.py
venv/bin/stubtest --concise outwit
venv/bin/pytest --quiet --timeout 180 -p no:cacheprovider "$root/python/tests"
