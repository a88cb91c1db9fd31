#!/usr/bin/env bash
# Lints the scripts that reports carry. Needs npm; installs ESLint under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

npm install --silent --no-audit --no-fund --prefix target/eslint eslint@9 @eslint/js@9 globals@16
cat >target/eslint/eslint.config.mjs <<'CONFIG'
import js from "@eslint/js";
import globals from "globals";
export default [js.configs.recommended, { languageOptions: { sourceType: "script", globals: globals.browser } }];
CONFIG
git ls-files -z '*.js' ':!web' | xargs -0 target/eslint/node_modules/.bin/eslint --max-warnings 0 --config target/eslint/eslint.config.mjs
