#!/usr/bin/env bash
# Checks what other tools take from outwit: SARIF against its schema, the page's workflow, and the manual's
# workflow and pre-commit entry.
# Needs $OUTWIT, the binary, and a Python virtual environment first on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
export PATH="$(dirname "$OUTWIT"):$root/target/actionlint/bin:$PATH"
pip install --quiet check-jsonschema pre-commit
command -v actionlint >/dev/null || micromamba create --yes --quiet --prefix "$root/target/actionlint" -c conda-forge actionlint
actionlint .github/workflows/page.yml

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r examples/server "$work/my server"
cd "$work/my server"
git init --quiet
mkdir -p .github/workflows

# The Nth block of a language in the manual.
block() { awk -v fence="\`\`\`$1" -v wanted="$2" '/^```$/ { inside = 0 } inside; $0 == fence && ++seen == wanted { inside = 1 }' "$root/docs/server.md"; }
block toml 1 >outwit.toml
block yaml 1 >.github/workflows/economy.yml
block yaml 2 >.pre-commit-config.yaml
git add --all
actionlint .github/workflows/economy.yml
block sh 1 | bash >/dev/null
hook() { PRE_COMMIT_HOME="$work/hooks" pre-commit run --all-files; }
hook

sed -i.old 's/coal: 2.00/coal: 9.00/' plugins/Essentials/worth.yml
if hook >/dev/null; then
  echo "the pre-commit entry lets a new exploit pass" >&2
  exit 1
fi
check=$(sed -n 's/^ *run: \(outwit .*\)/\1/p' .github/workflows/economy.yml)
{ $check || [ $? = 1 ]; } | grep '^::error file=plugins/Essentials/worth.yml,line=3,'

# The crate serde-sarif carries the OASIS schema, and `cargo info` fetches it.
cargo info --quiet serde-sarif@0.8.0 >/dev/null
schema=$(ls "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/serde-sarif-0.8.0/src/schema.json | head -n 1)
outwit economy check --output-format sarif >"$work/new.sarif" || [ $? = 1 ]
cd "$work"
outwit economy check "$work/my server/plugins" "$root/tests/reports/hostile.toml" --output-format sarif >doubts.sarif || [ $? = 1 ]
check-jsonschema --regex-variant python --default-filetype json --schemafile "$schema" new.sarif doubts.sarif
