#!/bin/sh
# Installs reference engines where wasm-verdict looks for them. What is already there is left alone.
set -eu

all="v8 spidermonkey jsc wabt binaryen spirv-val wasmi tinywasm cranelift"
folder=${WASM_VERDICT_ENGINES:-${XDG_DATA_HOME:-$HOME/.local/share}/wasm-verdict/engines}

usage() {
    echo "usage: $0 [NAME...]"
    echo "Installs the named engines, or all of them, into $folder"
    echo "Names: $all"
}

fail() {
    echo "install-engines: $*" >&2
    exit 1
}

installed() {
    "$folder/bin/$1" --version >/dev/null 2>&1
}

# from_conda ENGINE PROGRAM PACKAGE...: one environment an engine, so that their libraries cannot conflict.
from_conda() {
    prefix=$folder/$1 program=$2
    shift 2
    installed "$program" && return
    command -v micromamba >/dev/null ||
        fail "$program comes from conda-forge, which needs micromamba: see https://mamba.readthedocs.io, \"Micromamba Installation\""
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    ln -sf "$prefix/bin/$program" "$folder/bin/"
}

# from_npm ENGINE PROGRAM PACKAGE VERSION
from_npm() {
    installed "$2" && return
    command -v npm >/dev/null || install v8
    npm install --prefix "$folder/$1" --ignore-scripts --no-audit --no-fund --loglevel error "$3@$4"
    ln -sf "$folder/$1/node_modules/$3/bin/$2" "$folder/bin/"
}

# from_source ENGINE: a worker of ours around a crate.
from_source() {
    installed "$1-worker" && return
    command -v cargo >/dev/null || fail "$1 is built from source, which needs Rust: see https://rustup.rs"
    cargo install --quiet --locked --debug --force --path "$(dirname "$0")/../workers" --features "$1" --root "$folder/$1"
    ln -sf "$folder/$1/bin/$1-worker" "$folder/bin/"
}

# Wasmtime's Python package, in an environment of its own. Set WASMTIME_VERSION for another release than the newest.
from_pypi() {
    installed wasmtime-python && return
    python3 -m venv --clear "$folder/wasmtime"
    "$folder/wasmtime/bin/pip" install --quiet --only-binary :all: "wasmtime${WASMTIME_VERSION:+==$WASMTIME_VERSION}"
    # Through a link, Python would not find its environment.
    # shellcheck disable=SC2016 # for the new script to expand
    printf '#!/bin/sh\nexec "$(dirname "$0")/../wasmtime/bin/python" "$@"\n' >"$folder/bin/wasmtime-python"
    chmod +x "$folder/bin/wasmtime-python"
}

from_debian() {
    command -v apt-get >/dev/null || fail "no apt-get here: install $1 with this system's package manager"
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1"
}

bun_package() {
    case $(uname -sm) in
        "Linux x86_64") echo @oven/bun-linux-x64 ;;
        "Linux aarch64") echo @oven/bun-linux-aarch64 ;;
        "Darwin x86_64") echo @oven/bun-darwin-x64 ;;
        "Darwin arm64") echo @oven/bun-darwin-aarch64 ;;
        *) fail "bun has no build for $(uname -sm)" ;;
    esac
}

install() {
    case $1 in
        v8 | node) from_conda v8 node nodejs=26 ;;
        spidermonkey | firefox-esr) command -v firefox-esr >/dev/null || from_debian firefox-esr ;;
        jsc | bun)
            package=$(bun_package)
            from_npm jsc bun "$package" 1.5
            ;;
        wabt) from_conda wabt wasm-validate wabt=1.0.40 ;;
        binaryen)
            command -v node >/dev/null || install v8
            from_npm binaryen wasm-opt binaryen 132
            ;;
        spirv-val) from_conda spirv-val spirv-val spirv-tools=2026.2 spirv-headers glslang ;;
        wasmi | tinywasm) from_source "$1" ;;
        cranelift | winch | pulley) from_pypi ;;
    esac
}

# shellcheck disable=SC2086 # a list of words
[ $# -gt 0 ] || set -- $all
for name; do
    case $name in
        v8 | node | spidermonkey | firefox-esr | jsc | bun | wabt | binaryen | spirv-val) ;;
        wasmi | tinywasm | cranelift | winch | pulley) ;;
        -h | --help) usage && exit ;;
        *) usage >&2 && fail "unknown engine: $name" ;;
    esac
done

mkdir -p "$folder/bin"
folder=$(cd "$folder" && pwd)
export PATH="$folder/v8/bin:$PATH" DO_NOT_TRACK=1
for name; do
    install "$name"
    echo "$name is installed"
done
