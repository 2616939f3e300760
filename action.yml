name: wasm-verdict
description: Fails if a WebAssembly engine has a bug that no stored case covers, or that its baseline does not have.

inputs:
  oracles:
    description: The engine to test, by its name in the configuration
    required: true
  baseline:
    description: The name of the same engine, built from the base commit. Only what that gets right can fail the job.
  corpus:
    description: The folder of known cases. New ones are written there.
    default: findings
  cases:
    description: The number of modules
    default: "1000000"
  seed:
    description: Chooses the modules. With the same version of this action, a seed always gives the same ones.
    default: "1"
  config:
    description: The configuration file
    default: wasm-verdict.toml

runs:
  using: composite
  steps:
    - name: Install wasm-verdict
      id: install
      shell: bash
      run: rustup run --install 1.95.0 cargo install --locked --force --path "$GITHUB_ACTION_PATH"
    - name: Replay the known cases
      if: hashFiles(format('{0}/**/*.wast', inputs.corpus)) != ''
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        ORACLES: ${{ inputs.oracles }}
        CORPUS: ${{ inputs.corpus }}
      run: wasm-verdict --config "$CONFIG" replay --oracles "$ORACLES" --summary "$GITHUB_STEP_SUMMARY" -- "$CORPUS"
    - name: Look for new bugs
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        ORACLES: ${{ inputs.oracles }}
        CORPUS: ${{ inputs.corpus }}
        BASELINE: ${{ inputs.baseline }}
        CASES: ${{ inputs.cases }}
        SEED: ${{ inputs.seed }}
      run: wasm-verdict --config "$CONFIG" fuzz --oracles "$ORACLES" --corpus "$CORPUS" ${BASELINE:+--baseline "$BASELINE"} --cases "$CASES" --seed "$SEED" --summary "$GITHUB_STEP_SUMMARY"
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: wasm-verdict-${{ inputs.oracles }}
        path: ${{ inputs.corpus }}
        # Unfinished findings are in .pending/.
        include-hidden-files: true
