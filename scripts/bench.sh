#!/usr/bin/env bash
# Fetches five real modules into bench-inputs/ and runs the benchmarks.
# Usage: scripts/bench.sh [validator|interpreter|harness|engines|scaling|libfuzzer]...
# Needs npm; prlimit and GNU time for scaling; cargo-fuzz for libfuzzer.
# The figures of external engines need wasm-verdict install v8 jsc binaryen wasmi.
set -euo pipefail
cd "$(dirname "$0")/.."

# Package, file in it, SHA-256.
modules='
esbuild-wasm@0.28.2 esbuild.wasm b1831a5c0f6cf688034fb94d0419812f165ea316a3380d3fc00a151e562d2eaf
sql.js@1.17.0 dist/sql-wasm.wasm 6918fd54c1192011b85af0365a819411285bb5579b9ae6a7308778a1750a2765
@duckdb/duckdb-wasm@1.32.0 dist/duckdb-coi.wasm dfddea58f142a4f61d3e63620cdc659358b5e77a63c1d5df0ec55b00eda03546
@swc/wasm@1.16.32 wasm_bg.wasm 96f7084186bda53a9e5a49bbb9e8d8637d0245907ffc47a8610da484b9ccd2e2
@wasm-fmt/dart_fmt@0.4.0 dart_fmt.wasm 7696d936c7f51ccf56c5647fc214f02480365d6c3f4b30bfc56e5c84738e588a'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p bench-inputs
while read -r package file hash; do
  [ -n "$package" ] || continue
  target=bench-inputs/$(basename "$file")
  echo "$hash  $target" | sha256sum --check --status 2>/dev/null && continue
  archive=$(npm pack --silent --pack-destination "$scratch" "$package" </dev/null)
  tar -xzOf "$scratch/$archive" "package/$file" >"$scratch/module"
  echo "$hash  $scratch/module" | sha256sum --check --status || {
    echo "$file of $package is not the pinned one" >&2
    exit 2
  }
  mv "$scratch/module" "$target"
done <<<"$modules"

# fuzz_log FOLDER TARGET: a minute from an empty corpus.
fuzz_log() {
  mkdir "$scratch/$2"
  cargo fuzz run -s none -O --fuzz-dir "$1" --target-dir fuzz/target "$2" "$scratch/$2" -- \
    -max_total_time=60 -print_final_stats=1 2>&1
}

libfuzzer() {
  local plain ours
  cp fuzz/Cargo.lock benches/libfuzzer/
  plain=$(fuzz_log benches/libfuzzer plain | awk '/average_exec_per_sec/ { print $2 }')
  ours=$(fuzz_log fuzz dead_code | awk '/^wasm-verdict: [0-9]+ modules/ { rate = $7 + 0 } END { print rate }')
  awk -v plain="$plain" -v ours="$ours" \
    'BEGIN { printf "libFuzzer: plain harness %d modules/s, dead_code %d/s, %.1f x\n", plain, ours, ours / plain }'
}

[ $# -gt 0 ] || set -- validator interpreter harness engines scaling libfuzzer
for name in "$@"; do
  if [ "$name" = libfuzzer ]; then libfuzzer; else cargo bench --quiet --bench "$name"; fi
done
