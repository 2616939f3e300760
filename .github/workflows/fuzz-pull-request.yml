name: Fuzz a pull request

on:
  pull_request:
    paths: ["src/**", "fuzz/**", "corpus/**", "Cargo.*", ".clusterfuzzlite/**"]

permissions:
  contents: read
  # The corpora of earlier runs are workflow artifacts.
  actions: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: code-change
          fuzz-seconds: 600
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
