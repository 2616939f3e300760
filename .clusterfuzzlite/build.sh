#!/bin/bash
# Licensed under the MIT licence or the Apache License, Version 2.0, at your option. The latter is at
# http://www.apache.org/licenses/LICENSE-2.0

# Builds the targets into $OUT, for OSS-Fuzz and for ClusterFuzzLite.
set -euo pipefail
cd "$SRC/wasm-verdict"

cargo fuzz build -O --debug-assertions --no-trace-compares
built=${CARGO_TARGET_DIR:-fuzz/target}/x86_64-unknown-linux-gnu/release

for target in $(cargo fuzz list); do
    # It needs a cargo feature, which a coverage build would drop.
    [[ $target != wasmtime_compile ]] || continue
    cp "$built/$target" "$OUT/"
    printf '[libfuzzer]\nmax_len = 4096\nentropic = 0\n' >"$OUT/$target.options"

    # The target writes its own seeds. LeakSanitizer cannot work in every build container.
    scratch=$(mktemp -d)
    WASM_VERDICT_SEEDS=$scratch/seeds WASM_VERDICT_CORPUS=$scratch/cases ASAN_OPTIONS=detect_leaks=0 \
        "$OUT/$target" -runs=0 -artifact_prefix="$scratch/"
    python3 -m zipfile --create "$OUT/${target}_seed_corpus.zip" "$scratch"/seeds/*
    rm -r "$scratch"
done

# The other targets read choices, in which a module's tokens mean nothing.
cp fuzz/bytes.dict "$OUT/"
