#!/usr/bin/env bash
# Fails if the library has lost something that the released commit offered. Needs that commit in the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

released=16cd48a4e97d2b48cb48698f04c4b4feb8c690bf
# It must know the format of this toolchain's rustdoc, so a new toolchain may need a newer one.
version=0.51.0
# Outside the checkout, as it takes longer to build than everything else.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/outwit-ci
tool=$tools/bin/cargo-semver-checks

if [ "$("$tool" --version 2>/dev/null)" != "cargo-semver-checks $version" ]; then
  # It is run once, so optimising it would take longer than it saves.
  CARGO_PROFILE_DEV_DEBUG=false cargo install --locked --debug --root "$tools" "cargo-semver-checks@$version"
fi
# Judged as a minor release whatever the version says: a higher number is no licence to break.
"$tool" semver-checks --baseline-rev "$released" --release-type minor
