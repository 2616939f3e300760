name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            fuzz
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  # The action, on the example worker for wazero. The engine is its own baseline, so none of its bugs is new.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go mod init my-worker && go mod tidy && go vet && go build
        working-directory: examples/workers/go
      - uses: ./
        with:
          config: examples/workers/go/wasm-verdict.toml
          oracles: mine
          baseline: base
          cases: "20000"

  official-suite:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      WASM_VERDICT_ENGINES: ${{ github.workspace }}/.engines
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/testsuite
          ref: 193e551ff22663995b1ac95dc62344133669e14b
          path: testsuite
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/spec
          ref: 977f97014c962f7bd1291fcc6d28b41a924882bf # wg-1.0
          path: wasm1
          sparse-checkout: test/core
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/spec
          ref: fffc6e12fa454e475455a7b58d3b5dc343980c10 # wg-2.0
          path: wasm2
          sparse-checkout: test/core
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/compact-import-section
          ref: baa86dc09c869a4ae7beefa0f2749335502a8668
          path: drafts/compact-import-section
          sparse-checkout: test/core/compact-import-section
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/stack-switching
          ref: c5f2622c776dcd20e36badf6a2fe972f4180e47c
          path: drafts/stack-switching
          sparse-checkout: test/core/stack-switching
      - uses: actions/checkout@v4
        with:
          repository: WebAssembly/acquire-release-atomics
          ref: bb67a5f5d38031bfb587c5150599d079a8b422e4
          path: drafts/acquire-release-atomics
          sparse-checkout: test/core/acquire-release-atomics
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo run --locked -- install wabt
      - name: Assemble the tests whose text is of an older format
        run: |
          export PATH=$WASM_VERDICT_ENGINES/wabt/bin:$PATH
          .ci/assemble binary/wasm1 "--disable-reference-types --disable-bulk-memory" wasm1/test/core/*.wast
          .ci/assemble binary/legacy "--enable-exceptions --enable-tail-call" testsuite/legacy/*.wast
      - name: Replay the official tests
        run: |
          replay() { target/debug/wasm-verdict replay --oracles wasmparser --features "$@"; }
          replay wasm3 testsuite/*.wast
          replay wasm2 wasm2/test/core
          replay wasm1 binary/wasm1
          replay wasm3,legacy-exceptions binary/legacy
          # The other tests of threads are older than multi-memory.
          replay wasm3,threads testsuite/proposals/threads/atomic.wast
          replay wasm3,wide-arithmetic testsuite/proposals/wide-arithmetic
          replay wasm3,custom-page-sizes testsuite/proposals/custom-page-sizes
          replay wasm3,custom-descriptors testsuite/proposals/custom-descriptors
          replay wasm3,compact-imports drafts/compact-import-section/test/core/compact-import-section
          replay wasm3,stack-switching drafts/stack-switching/test/core/stack-switching
          replay wasm3,threads,acquire-release-atomics drafts/acquire-release-atomics/test/core/acquire-release-atomics
