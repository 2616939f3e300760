# The checks that need an AddressSanitizer build or wasm-tools, which are too heavy for every change.
name: Check what others consume

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  oss-fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      # The one in .clusterfuzzlite/Dockerfile.
      RUSTUP_TOOLCHAIN: nightly-2026-05-20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install cargo-fuzz --version 0.13.2 --locked
      - run: sudo apt-get update && sudo apt-get install --yes llvm
      - run: pip install --no-deps clusterfuzz==2.6.0 && pip install protobuf==3.20.3 psutil pyyaml requests six
      - run: scripts/check-oss-fuzz.sh
      - run: scripts/check-crash-grouping.py

  export:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo install wasm-tools --locked --no-default-features --features json-from-wast
      - run: cargo test --locked --test export -- --ignored real_wasm_tools
