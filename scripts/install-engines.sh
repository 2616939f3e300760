#!/usr/bin/env bash
# Builds wasm-verdict and runs its `install` command. --help lists the engines.
# WASM_VERDICT names a program of this version to use in place of a release build.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
[[ -n ${WASM_VERDICT:-} ]] || cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
exec "${WASM_VERDICT:-$root/target/release/wasm-verdict}" install "$@"
