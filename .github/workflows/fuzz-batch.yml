name: Fuzz in batch

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read
  # The corpora of earlier runs are workflow artifacts.
  actions: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: batch
          fuzz-seconds: 3600
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}

  # A run deletes each target when it is done with it, so this needs a build of its own.
  prune:
    needs: fuzz
    if: ${{ !cancelled() }}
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
          mode: prune
          fuzz-seconds: 600
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
