#!/usr/bin/env bash
# Builds wasm-verdict and runs its `overnight` command on this checkout. --help lists the options.
# WASM_VERDICT names a program of this version to use in place of a release build.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -z ${WASM_VERDICT:-} ]]; then
    features=pipeline
    [[ $* != *wasmtime?compile* ]] || features=wasmtime-compile
    cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target" --features "$features" || exit 2
fi
exec "${WASM_VERDICT:-$root/target/release/wasm-verdict}" overnight --checkout "$root" "$@"
