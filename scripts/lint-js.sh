#!/bin/sh
# Lints and type-checks the JavaScript worker. Needs node and npm.
set -eu
cd "$(dirname "$0")/../src/engines/js"
npm ci --ignore-scripts --no-audit --no-fund --loglevel error
# `cargo package` would take it along with src/.
trap 'rm -rf node_modules' EXIT
node_modules/.bin/eslint --max-warnings 0 .
node_modules/.bin/tsc
