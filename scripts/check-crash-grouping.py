#!/usr/bin/env python3
"""Checks that ClusterFuzz files one bug for each cause, with its own stack parser and comparer.

Builds some targets as OSS-Fuzz does but without the corpus, so that they crash on the built-in engines' known bugs.
Needs nightly Rust, cargo-fuzz, llvm-symbolizer, and these packages:

    pip install --no-deps clusterfuzz==2.6.0 && pip install protobuf==3.20.3 psutil pyyaml requests six

A target prints its signature in a `DEDUP_TOKEN:` line for libFuzzer, and its hash in a `panic: FuzzerHash=` line, which
ClusterFuzz compares exactly. The real crashes have only one cause, so each committed signature is put into two of the logs.
"""

import argparse
import importlib
import itertools
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
# Where check-oss-fuzz.sh builds, so that after it only the targets are linked again.
BUILD = ROOT / "fuzz" / "target" / "oss-fuzz"
TARGETS = ["bytes", "mutate"]

# A signature, and what ClusterFuzz makes of one log of it: the type of the crash, and its state.
Crash = tuple[str, str, str]


def build() -> Path:
    source = BUILD / "src" / "wasm-verdict"
    shutil.rmtree(source, ignore_errors=True)
    ignored = shutil.ignore_patterns("target", "corpus", "artifacts", "overnight")
    shutil.copytree(ROOT / "fuzz", source / "fuzz", ignore=ignored)
    for name in ["src", "benches", "examples", "tests", "workers"]:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("target"))
    for name in ["Cargo.toml", "Cargo.lock"]:
        shutil.copy2(ROOT / name, source)
    environment = {"RUSTUP_TOOLCHAIN": "nightly", **os.environ, "CARGO_TARGET_DIR": str(BUILD)}
    try:
        for target in TARGETS:
            command = ["cargo", "fuzz", "build", "-O", "--debug-assertions", target]
            subprocess.run(command, cwd=source, env=environment, check=True)
    finally:
        shutil.rmtree(source)
    return BUILD / "x86_64-unknown-linux-gnu" / "release"


def crash_logs(target: Path, seed: int, seconds: int) -> list[str]:
    """Starts the target again after each crash, with the cases so far, until it finds nothing new."""
    logs: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        # The seeds then have the modules of the committed cases, which makes the crashes come soon.
        shutil.copytree(ROOT / "corpus", Path(folder, "known"))
        environment = {"WASM_VERDICT_CORPUS": "known", "WASM_VERDICT_SEEDS": "seeds"}
        subprocess.run([target, "-runs=0"], cwd=folder, env=environment, capture_output=True, check=True)
        environment = {"PATH": os.environ["PATH"], "WASM_VERDICT_CORPUS": "cases"}
        command = [str(target), f"-seed={seed}", f"-max_total_time={seconds}", "seeds"]
        while True:
            run = subprocess.run(command, cwd=folder, env=environment, stderr=subprocess.PIPE, check=False)
            if run.returncode == 0:
                return logs
            logs.append(run.stderr.decode(errors="replace"))
            print(f"{target.name}, seed {seed}: {signature_of(logs[-1])}", flush=True)


def signature_of(log: str) -> str:
    token = re.search(r"^DEDUP_TOKEN: (.*)", log, re.MULTILINE)
    if not token or "because_of" not in log:
        raise SystemExit(f"{log}\nThis log lacks a signature, or the names of its frames: is llvm-symbolizer there?")
    return token[1]


def letters(signature: str) -> str:
    """The hash of src/fuzzing/crash.rs."""
    fnv = 0xCBF29CE484222325
    for byte in signature.encode():
        fnv = (fnv ^ byte) * 0x100000001B3 % 2**64
    return "".join(chr(ord("g") + int(digit, 16)) for digit in f"{fnv:016x}")


def with_signature(log: str, signature: str) -> str:
    old = signature_of(log)
    if f"FuzzerHash={letters(old)} " not in log:
        raise SystemExit(f"the log of {old} lacks the hash that this script computes")
    return log.replace(letters(old), letters(signature)).replace(old, signature)


def committed_signatures() -> set[str]:
    lines = (line for case in (ROOT / "corpus").glob("[!.]*.*") for line in case.read_text().splitlines())
    return {tomllib.loads(line[3:])["signature"] for line in lines if line.startswith(";;! signature")}


def parse(log: str) -> Crash:
    found = importlib.import_module("clusterfuzz.stacktraces").StackParser().parse(log)
    return signature_of(log), found.crash_type, found.crash_state


def is_grouped_rightly(logs: list[str]) -> bool:
    comparer = importlib.import_module("clusterfuzz._internal.crash_analysis.crash_comparer").CrashComparer
    pairs = list(itertools.combinations(map(parse, logs), 2))
    alike = [(one, other) for one, other in pairs if one[0] == other[0]]
    split = [(one, other) for one, other in alike if one[1] != other[1] or not comparer(one[2], other[2]).is_similar()]
    merged = [(one, other) for one, other in pairs if one[0] != other[0] and comparer(one[2], other[2]).is_similar()]
    for one, other in (split + merged)[:5]:
        print(f"wrongly grouped:\n  {one}\n  {other}")
    print(f"{len(logs)} logs of {len(set(map(signature_of, logs)))} causes;", end=" ")
    print(f"{len(split)} of {len(alike)} pairs of one cause split,", end=" ")
    print(f"{len(merged)} of {len(pairs) - len(alike)} others merge")
    return not split and not merged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=20, help="how long a target may go without a crash")
    parser.add_argument("--targets", type=Path, help="a folder of targets that were built without the corpus")
    options = parser.parse_args()
    folder = (options.targets or build()).resolve()
    runs = itertools.product(TARGETS, range(1, options.seeds + 1))
    logs = [log for target, seed in runs for log in crash_logs(folder / target, seed, options.seconds)]
    if len(logs) < 2:
        raise SystemExit("too few crashes to compare: give it more --seconds")
    # The built-in engines have few bugs. The other engines' signatures are more, and more alike.
    more = [with_signature(log, signature) for signature in committed_signatures() for log in (logs[0], logs[-1])]
    if not is_grouped_rightly(logs + more):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
