# The engines that are too heavy to install for every change.
name: More engines

on:
  schedule:
    - cron: "43 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  engine:
    runs-on: ubuntu-latest
    # Debian has Firefox ESR as a package, and Ubuntu does not.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        engine: [spidermonkey, jsc, binaryen]
    env:
      ENGINE: ${{ matrix.engine }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: cargo run --locked -- install "$ENGINE"
      - run: cargo test --locked --lib -- --ignored "real_$ENGINE"
      - run: cargo run --locked -- replay corpus --oracles "$ENGINE"
