#!/usr/bin/env bash
# Runs .clusterfuzzlite/build.sh without Docker, and tries what it built as OSS-Fuzz's runners would.
#
# It proves that build.sh works with the installed nightly and AddressSanitizer, and that each target passes its seeds
# within 25 s and 2,560 MB, with the sources deleted, $OUT moved and read-only, and no privileges. It also tries the
# Dockerfile's lines that clone and copy. It does not prove that the image builds, that its flags and its dated nightly
# agree with ours, that a coverage build works, or that a target starts no process.
set -euo pipefail

fail() { echo "check-oss-fuzz: $*" >&2 && exit 1; }

(($# == 0)) || fail "it takes no arguments; RUSTUP_TOOLCHAIN names the nightly to use"
export RUSTUP_TOOLCHAIN=${RUSTUP_TOOLCHAIN:-nightly}
[[ $(uname -sm) == "Linux x86_64" ]] || fail "OSS-Fuzz builds for Linux on x86-64, and so does this"
[[ $(rustc --version) == *nightly* ]] || fail "it needs nightly Rust: run \`rustup toolchain install nightly\`"
cargo fuzz --version >/dev/null || fail "cargo-fuzz is missing: run \`cargo install cargo-fuzz --locked\`"
for tool in git nm python3 setpriv; do
    command -v "$tool" >/dev/null || fail "$tool is missing"
done

cd "$(dirname "$0")/.."
# At fixed places, so that a second run builds little.
export CARGO_TARGET_DIR=$PWD/fuzz/target/oss-fuzz
export SRC=$CARGO_TARGET_DIR/src OUT=$CARGO_TARGET_DIR/out
runner=$(mktemp -d /tmp/check-oss-fuzz.XXXXXX)
trap 'chmod -R u+w "$runner"; rm -rf "$runner" "$SRC"' EXIT

rm -rf "$SRC" "$OUT"
mkdir -p "$SRC/wasm-verdict" "$OUT"
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$SRC/wasm-verdict"
bash "$SRC/wasm-verdict/.clusterfuzzlite/build.sh"

rm -r "$SRC"
mv "$OUT" "$runner/out"
chmod -R a+rX,a-w "$runner/out"
chmod a+rx "$runner"
mkdir -m 1777 "$runner/tmp"
cd "$runner/out"

# Root may write anywhere, so it becomes nobody.
as_runner=(env -i "TMPDIR=$runner/tmp")
((EUID != 0)) || as_runner=(setpriv --reuid 65534 --regid 65534 --clear-groups "${as_runner[@]}")
if "${as_runner[@]}" /bin/mkdir written 2>/dev/null; then fail "the folder is not read-only"; fi

# try TARGET ARGUMENT...
try() {
    "${as_runner[@]}" "./$1" -timeout=25 -rss_limit_mb=2560 -artifact_prefix="$runner/tmp/" "${@:2}" &>"$runner/log" ||
        { cat "$runner/log" >&2 && fail "$* failed"; }
}

for options in *.options; do
    target=${options%.options}
    nm "$target" >"$runner/symbols"
    for symbol in LLVMFuzzerTestOneInput __asan_report_load8; do
        grep -qw "$symbol" "$runner/symbols" || fail "$target lacks $symbol"
    done
    try "$target" -runs=4 -seed=1337
    grep -q 'inline 8-bit counters' "$runner/log" || fail "$target is not instrumented"

    seeds=$runner/tmp/$target
    (umask 022 && python3 -m zipfile --extract "${target}_seed_corpus.zip" "$seeds")
    settings=()
    while read -r key _ value; do
        [[ -z $value ]] || settings+=("-$key=$value")
    done <"$options"
    [[ ! -f $target.dict ]] || settings+=("-dict=$target.dict")
    try "$target" -runs=0 "${settings[@]}" "$seeds"
    echo "$target: $(grep '^wasm-verdict: [1-9]' "$runner/log" | tail -n 1)" | grep modules ||
        fail "the seeds of $target make no module"
done
echo "every target passed"
