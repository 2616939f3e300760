#!/usr/bin/env python3
"""Plants faults in a copy of the validator, and counts those that the official suite, the checklist and `fuzz` catch.

    cargo install --locked cargo-mutants && cargo build
    scripts/mutation/measure.py DIR-OF-THE-OFFICIAL-SUITE --program target/debug/wasm-verdict

A module shows a fault if it is accepted where it was refused or the reverse, or if the validator panics or hangs. A fault
is equivalent if no module can show it, and `equivalent.tsv` has the model-labelled reason for each. A fault that any of the
three shows counts as not equivalent. The faults are those of cargo-mutants, and also strict comparisons, skipped checks,
swapped subtyping, ungated features and single wrong instructions.

All faults are compiled into one program in target/mutation, each behind a switch. Delete that folder to measure anew. Files
that only describe errors, limits and features are left out. `MUTANT=N target/mutation/mutants serve FEATURES` is a worker
with fault N of `faults.tsv`.

The official suite is its core tests, those of 1.0 and 2.0, and those of four proposals. The checklist is that of wasm1,
wasm2, wasm3 and all, and the probes of each feature where it alone is off. `fuzz` gets 3 s of processor time under each of
those four sets. Most faults that the checklist misses accept what a later edition allows, where it has no probe on purpose.
After the table, the script lists the survivors that `equivalent.tsv` does not explain.
"""

import argparse
import json
import re
import resource
import subprocess
import tempfile
from pathlib import Path

from schemata import HERE, build

ROOT = HERE.parent.parent
EDITIONS = ["wasm1", "wasm2", "wasm3", "all"]
PROPOSALS = ["threads", "legacy-exceptions", "wide-arithmetic", "custom-page-sizes"]
SUITE = {"core": "wasm3", "wasm1": "wasm1", "wasm2": "wasm2"} | {name: f"wasm3,{name}" for name in PROPOSALS}
FUZZ_SECONDS = 12


def record(program: Path, work: Path, modules: Path, features: str, arguments: list[str], seconds: int = -1) -> None:
    """Runs a subcommand against a faultless worker, which adds what it is asked to `modules`."""
    worker = json.dumps([str(work / "mutants"), "serve", features, str(modules)])
    (work / "wasm-verdict.toml").write_text(f'[oracle.recorder]\nworker = {worker}\nfeatures = "{features}"\n')
    subprocess.run(
        [program, *arguments, "--oracles", "recorder", "--features", features],
        cwd=work,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
        check=seconds < 0,
    )


def write_checklist(program: Path, modules: Path) -> None:
    """The checklist of each edition, and the probes of each feature where it alone is off."""
    names = re.findall(r'^    \w+ "([\w-]+)" "', (ROOT / "src/wasm/features.rs").read_text(), re.MULTILINE)
    with modules.open("wb") as out:
        for features in [*reversed(EDITIONS), *(f"all,-{name}" for name in names)]:
            with tempfile.TemporaryDirectory() as folder:
                command = [str(program), "generate", "--generators", "checklist", "--features", features, "-o", folder]
                subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
                for path in sorted(Path(folder).glob("*" if features in EDITIONS else "*-feature*")):
                    out.write(b"%s\n%d\n%s\n" % (features.encode(), path.stat().st_size, path.read_bytes()))


def caught(work: Path, modules: Path, faults: list[str]) -> set[str]:
    """The faults that some module shows, by another verdict, a panic, a hang or a lack of memory."""
    answers: list[str] = []
    while len(answers) < len(faults):
        result = subprocess.run(
            [work / "mutants", "measure", modules, *faults[len(answers) :]],
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
            check=False,
        )
        if result.returncode > 0:
            raise RuntimeError(result.stderr)
        answers += result.stdout.split() + ["aborted"] * (result.returncode < 0)
    return {fault for fault, answer in zip(faults, answers, strict=True) if answer != "-"}


def is_explained(fault: list[str], patterns: list[list[str]]) -> bool:
    _, _, place, function, description = fault
    return any(
        place.startswith(f"{file}:") and re.fullmatch(functions, function) and text in description
        for file, functions, text, _ in patterns
    )


def read_table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text().splitlines()]


def report(faults: list[list[str]], found: dict[str, set[str]], equivalent: Path) -> None:
    """Prints how many faults each set of modules shows, and those that the checklist misses."""
    patterns = read_table(equivalent)[1:]
    # A fault that any module shows is not equivalent, whatever the table says.
    shown = set().union(*found.values())
    real = [fault for fault in faults if fault[0] in shown or not is_explained(fault, patterns)]
    print("| Kind | Planted | Not equivalent |", " | ".join(found), "|\n" + "|---" * (3 + len(found)) + "|")
    for kind in [*dict.fromkeys(fault[1] for fault in faults), "all"]:
        planted, counted = ({fault[0] for fault in some if kind in (fault[1], "all")} for some in (faults, real))
        print(
            "|",
            " | ".join(map(str, [kind, len(planted), len(counted), *(len(counted & ids) for ids in found.values())])),
            "|",
        )
    missed = [fault for fault in real if fault[0] not in found["Checklist"]]
    for fault in missed:
        print(*fault, ",".join(name for name, ids in found.items() if fault[0] in ids), sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="the official suite, laid out as tests/spec_suite.rs says")
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/wasm-verdict")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "target/mutation", help="what is here already is used again"
    )
    args = parser.parse_args()
    program, work = args.program.resolve(), args.work.resolve()
    if not (work / "faults.tsv").exists():
        build(ROOT / "src/wasm", work)
    files = {name: work / f"{name}.modules" for name in ("suite", "checklist", "fuzz")}
    # An interrupted run must not leave a part that the next one takes for the whole.
    part = work / "part.modules"
    part.unlink(missing_ok=True)
    if not files["suite"].exists():
        for folder, features in SUITE.items():
            record(program, work, part, features, ["replay", str(args.suite.resolve() / folder)])
        part.rename(files["suite"])
    if not files["checklist"].exists():
        write_checklist(program, part)
        part.rename(files["checklist"])
    if not files["fuzz"].exists():
        for features in EDITIONS:
            generators = "dead-code,mutate,laws,sweep,smith" + ",tree" * (features in ("wasm3", "all"))
            arguments = ["fuzz", "--generators", generators, "--seed", "1", "--jobs", "1", "--time", "1h"]
            record(program, work, part, features, arguments, FUZZ_SECONDS // len(EDITIONS))
        part.rename(files["fuzz"])

    faults = read_table(work / "faults.tsv")
    titles = ["Official suite", "Checklist", "`fuzz`"]
    found = [caught(work, modules, [fault[0] for fault in faults]) for modules in files.values()]
    report(faults, dict(zip(titles, found, strict=True)), HERE / "equivalent.tsv")


if __name__ == "__main__":
    main()
