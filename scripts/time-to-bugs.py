#!/usr/bin/env python3
"""Times how long `fuzz` takes to find each bug of wasmparser 0.120.0, from an empty corpus.

Prints the median of several seeds for each mix of generators. A run ends early once it has found every bug.
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each bug, and the signatures that show it.
BUGS = {
    "local.tee leaves the operand's type": r"result-of:local\.tee",
    "br_if leaves the operands' types": r"result-of:(br_if|branch)",
    "br_on_* leave the operands' types": r"result-of:(br_on|branch)",
    "tail calls: results not checked": r"tail-call-results",
    "atomics: offset not checked": r"offset-range:atomic",
    "immutable field under a mutable one": r"supertype-mismatch",
    "extern conversions are not constant": r"instructions:convert",
    "catch_ref wants exactly exnref": r"instructions:try_table",
    "noexn is unknown": r"type:noexn",
    "32-bit limits in more than 5 bytes": r"encoding/long:limits",
}


def bugs_in(signatures: list[str]) -> set[str]:
    return {bug for bug, pattern in BUGS.items() if any(re.search(pattern, found) for found in signatures)}


def run(programs: Path, generators: str, seed: int, seconds: int) -> dict[str, float]:
    """The seconds to each bug that one run finds."""
    with tempfile.TemporaryDirectory() as folder:
        worker = json.dumps([str(programs / "examples" / "old_wasmparser_worker")])
        Path(folder, "wasm-verdict.toml").write_text(f'[oracle.old]\nworker = {worker}\nfeatures = "wasm3,threads"\n')
        command = [str(programs / "wasm-verdict"), "fuzz", "--oracles", "old", "--json"]
        command += ["--seed", str(seed), "--time", f"{seconds}s"]
        command += [] if generators == "default" else ["--generators", generators]
        # With no installed engine in sight, none is started to comment on the findings.
        environment = {**os.environ, "PATH": "", "WASM_VERDICT_ENGINES": folder}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=pipe, stderr=pipe, text=True) as fuzzer:
            assert fuzzer.stdout and fuzzer.stderr
            log: list[str] = []
            for line in fuzzer.stderr:
                log.append(line)
                if len(bugs_in(log)) == len(BUGS):
                    fuzzer.terminate()
            summary = fuzzer.stdout.read()
    if not summary:
        raise SystemExit("".join(log))
    latest_first = reversed(json.loads(summary)["findings"])
    return {bug: finding["seconds"] for finding in latest_first for bug in bugs_in([finding["signature"]])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mixes", nargs="*", default=["default", "smith"], help="lists of generators, or `default`")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--programs", type=Path, help="a folder of built programs [default: builds target/release]")
    options = parser.parse_args()
    if not options.programs:
        subprocess.run(["cargo", "build", "--release", "--bins", "--examples"], cwd=ROOT, check=True)
    programs = (options.programs or ROOT / "target" / "release").resolve()

    seeds = range(1, options.seeds + 1)
    runs = {mix: [run(programs, mix, seed, options.seconds) for seed in seeds] for mix in options.mixes}
    print("| Bug | " + " | ".join(runs) + " |\n|---" + "|---" * len(runs) + "|")
    for bug in BUGS:
        medians = [statistics.median(times.get(bug, math.inf) for times in mix) for mix in runs.values()]
        print(f"| {bug} | " + " | ".join("-" if median == math.inf else f"{median:.2f}" for median in medians) + " |")


if __name__ == "__main__":
    main()
