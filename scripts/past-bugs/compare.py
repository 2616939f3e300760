#!/usr/bin/env python3
"""Counts the known miscompilations of three old releases that `fuzz` and its peers find, each from an empty corpus.

It fetches the releases, and needs a native `wasm-opt` for that peer.

A case counts for a bug if its text has that bug's instructions. The sweep has each numeric instruction and `select` on 80
tuples of boundary values, wasm-smith has 30,000 modules of the `smith` generator, and `-ttf` has those that `wasm-opt` 121
writes in 45 s. The peers' modules are made runnable, and get the same interpreter, reducer and triage as ours.
"""

import argparse
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
#: The messages of these releases' limits, which a maintainer would put into `abstain`.
LIMITS = ["size is out of bounds", "count is out of bounds", "count exceeds limit", "requires more registers"]
SMITH_MODULES = 30_000
FLOATS = ["0", "-0", "1", "-1.5", "0x1p31", "-0x1p63", "inf", "nan"]
BOUNDARIES = {
    "i32": ["0", "1", "-1", "31", "32", "0xff", "0x7fffffff", "0x80000000"],
    "i64": ["0", "1", "-1", "63", "64", "0xffffffff", "0x7fffffffffffffff", "0x8000000000000000"],
    "f32": FLOATS,
    "f64": FLOATS,
    "v128": ["i64x2 0 0", "i64x2 -1 1", "i32x4 0x7fffffff 0x80000000 0x8000 0x7f80", "f32x4 -0 1.5 inf nan", "f64x2 -1.5 nan"],
}  # fmt: skip


@dataclass(frozen=True)
class Release:
    features: str
    #: The same features as flags of `wasm-opt`.
    flags: str
    #: For each bug, the patterns that the text of a case must all have.
    bugs: dict[str, list[str]]


WASM2 = "--enable-bulk-memory --enable-multivalue --enable-nontrapping-float-to-int --enable-reference-types"
RELEASES = {
    "cranelift-0.37": Release(
        "wasm2",
        f"{WASM2} --enable-simd",
        {
            "A swizzle changes its operand's register": [r"i8x16\.swizzle"],
            "A select of vectors moves only half": [r"\bselect\b", "v128"],
            "A shifted address does not wrap": [r"i32\.(shl|mul)", r"\.(load|store)"],
        },
    ),
    "cranelift-31": Release(
        "wasm3,-exceptions,threads",
        f"{WASM2} --enable-simd --enable-gc --enable-tail-call",
        {
            "An object cannot have a vector field": ["alignment of 16"],
            "array.fill takes its offset for its count": [r"array\.fill"],
            "A table of nulls has no bounds": [r"\(table .*(null\w*ref|ref null no)", r"table\.get"],
            "An i31 in an externref is taken for an object": [r"ref\.i31", r"extern\.convert_any"],
        },
    ),
    "wasmi-0.36": Release(
        "wasm2,-simd,tail-call,extended-const",
        f"{WASM2} --enable-tail-call",
        {
            "A select with a constant condition loses its register": [r"i32\.const \S+\s+(;;\s+)?select"],
            "A loop changes a local that waits on the stack": [r"\bloop\b", r"local\.(set|tee)", r"\A(?!.*select)"],
            "A block's parameter overwrites a saved local": [r"(block|if) .*?\(param", r"local\.(set|tee)", r"\A(?!.*(loop|select))"],
            "table.get reads a saved local's wrong register": [r"table\.get", r"local\.(set|tee)"],
        },
    ),
}  # fmt: skip


def worker(release: str, work: Path) -> list[str]:
    if release == "wasmi-0.36":
        build = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(work / "wasmi")]
        subprocess.run(build, cwd=HERE / "wasmi", check=True)
        return [str(work / "wasmi/release/old-wasmi-worker")]
    version, features = ("0.37.0", []) if release == "cranelift-0.37" else ("31.0.0", ["gc", "function_references"])
    if not (work / release).exists():
        install = ["install", "--quiet", "--no-deps", "--target", str(work / release), f"wasmtime=={version}"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    library = next((work / release).rglob("_libwasmtime.*"))
    return [sys.executable, str(HERE / "old_wasmtime.py"), str(library), "cranelift", *features]


def smith(args: argparse.Namespace, release: Release, seed: int, folder: Path) -> None:
    options = ["--features", release.features, "--seed", str(seed), "--cases", str(SMITH_MODULES)]
    command = [args.program, "generate", "--generators", "smith", *options, "-o", folder]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)


def translate_to_fuzz(args: argparse.Namespace, release: Release, seed: int, folder: Path) -> None:
    folder.mkdir()
    choices, rng, end = folder.parent / "choices", random.Random(seed), time.monotonic() + args.seconds
    while time.monotonic() < end:
        choices.write_bytes(rng.randbytes(rng.randrange(500, 8000)))
        output = folder / f"{rng.getrandbits(48):012x}.wasm"
        command = [args.wasm_opt, "-ttf", choices, "--mvp-features", *release.flags.split(), "-o", output]
        subprocess.run(command, check=False, capture_output=True, env={**os.environ, "BINARYEN_CORES": "1"})


def single_instructions(_args: argparse.Namespace, _release: Release, seed: int, folder: Path) -> None:
    """A module for each instruction without immediates, which executes it on a few tuples of boundary values."""
    folder.mkdir()
    table, rng = (ROOT / "src/wasm/ops/table.rs").read_text(), random.Random(seed)
    rows = re.findall(r"Plain, &\[([\w, ]+)\], &\[(\w+)\], &\[([^]]+)\]", table)
    rows += [(f"{ty}, {ty}, i32", ty, '"select"') for ty in BOUNDARIES]
    for inputs, output, names in rows:
        types, result = inputs.lower().split(", "), f"(result {output.lower()})"
        tuples = list(itertools.product(*([f"{ty}.const {value}" for value in BOUNDARIES[ty]] for ty in types)))
        operands = " ".join(f"local.get {nth}" for nth in range(len(types)))
        for name, part in itertools.product(re.findall(r'"(.+?)"', names), range(4)):
            calls = [f"(func {result} {' '.join(values)} call 0)" for values in rng.choices(tuples, k=20)]
            text = f"(module (func (param {' '.join(types)}) {result} {operands} {name}) {' '.join(calls)})"
            (folder / f"{name}-{output}-{part}.wat").write_text(text)


#: The options of `fuzz`, or what writes a peer's modules.
TOOLS: dict[str, list[str] | Callable[[argparse.Namespace, Release, int, Path], None]] = {
    "fuzz": [],
    "checklist": ["--generators", "checklist"],
    "sweep": single_instructions,
    "wasm-smith": smith,
    "wasm-opt-ttf": translate_to_fuzz,
}


def instructions(case: str) -> int:
    return len(re.findall(r"^(?:;;)? {3,}[a-z]", case, re.MULTILINE))


def run(args: argparse.Namespace, name: str, tool: str, seed: int) -> dict[str, tuple[float, int]]:
    """For each bug that is found, the seconds to its first case, and the instructions of its smallest."""
    release, source = RELEASES[name], TOOLS[tool]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        table = {"worker": worker(name, args.work), "features": release.features, "runs": True, "abstain": LIMITS}
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in table.items()]
        (folder / "wasm-verdict.toml").write_text("[oracle.old]\n" + "".join(lines))
        if callable(source):
            source(args, release, seed, folder / "inputs")
            # The inputs come before the one random case.
            source = ["--inputs", "inputs", "--generators", "smith", "--cases", "1"]
        options = ["--oracles", "old", "--json", "--jobs", "1", "--seed", str(seed), "--time", f"{args.seconds}s"]
        # With no installed engine in sight, none is started to comment on the findings.
        environment = {**os.environ, "PATH": "", "WASM_VERDICT_ENGINES": temporary}
        command = [args.program, "fuzz", *options, *source]
        result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        if not result.stdout:
            raise SystemExit(result.stderr)
        found: dict[str, tuple[float, int]] = {}
        for finding in json.loads(result.stdout)["findings"]:
            case = (folder / finding["file"]).read_text()
            for bug, patterns in release.bugs.items():
                if "(invoke" in case and all(re.search(pattern, case, re.DOTALL) for pattern in patterns):
                    seconds, size = found.get(bug, (finding["seconds"], instructions(case)))
                    found[bug] = (min(seconds, finding["seconds"]), min(size, instructions(case)))
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", nargs="*", default=list(TOOLS), help=f"any of {', '.join(TOOLS)}")
    parser.add_argument("--releases", nargs="+", default=list(RELEASES), choices=RELEASES)
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--program", type=lambda path: Path(path).resolve(), default=ROOT / "target/release/wasm-verdict")
    parser.add_argument("--wasm-opt", default="wasm-opt")
    parser.add_argument("--work", type=lambda path: Path(path).resolve(), default=ROOT / "target/past-bugs")
    args = parser.parse_args()
    columns = [(tool, seed) for tool in args.tools for seed in args.seeds]
    print("| Release | Bug |", " | ".join(f"{tool}, seed {seed}" for tool, seed in columns), "|")
    print("|---" * (2 + len(columns)) + "|")
    totals = [0] * len(columns)
    for name in args.releases:
        results = [run(args, name, tool, seed) for tool, seed in columns]
        totals = [total + len(found) for total, found in zip(totals, results, strict=True)]
        for bug in RELEASES[name].bugs:
            cells = ("{:.0f} s, {}".format(*found[bug]) if bug in found else "-" for found in results)
            print(f"| {name} | {bug} |", " | ".join(cells), "|", flush=True)
    print("| All | |", " | ".join(map(str, totals)), "|")


if __name__ == "__main__":
    main()
