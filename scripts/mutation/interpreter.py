#!/usr/bin/env python3
"""Plants cargo-mutants' faults in the interpreter, and counts those that the official suite and the checklist catch.

    cargo build --release && scripts/mutation/interpreter.py DIR-OF-THE-OFFICIAL-SUITE

A script shows a fault if one of its assertions no longer holds. Faults that only a host can show, such as those in linking,
are counted apart, since a worker cannot report them. It takes about ten minutes. After the table it lists the faults that
survive the checklist and that `interpreter-equivalent.tsv`, whose reasons are model-labelled, does not explain.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

from faults import listed, prepare
from measure import ROOT, caught, read_table, report
from schemata import HERE, plant

# The trace, the generators' interface and the bits that are left open say nothing about what an engine must compute.
OUT_OF_SCOPE = ["fragment.rs", "stop.rs", "numeric/open.rs", "tests.rs"]
# The place, function and description of the faults that only a host can show: by giving an import or a reference of its own,
# by reading an export, by seeing an instantiation fail or a stack run out, or by allowing a wait.
OF_HOST = (
    r" (import|limits_match|global|make_room) |section::IMPORT|reference delete match arm 2|checks_segments_first"
    r"|atomic_access .*(is_expected|second as i64|shared with true)|instantiate .*(Space::Table|tables|fits)"
)
SUITE = ["core", "threads", "legacy-exceptions", "wide-arithmetic", "custom-page-sizes"]
CARGO = ["--quiet", "--no-default-features", "--features=harness", "--example=mutants"]


def build(crate: Path) -> None:
    """Makes the program `mutants` from a copy of the project."""
    for name in ("src", "tests", "benches", "examples"):
        shutil.copytree(ROOT / name, crate / name, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target"))
    for name in ("Cargo.toml", "Cargo.lock", "README.md"):
        shutil.copy(ROOT / name, crate)
    shutil.copy(HERE / "interpreter.rs", crate / "src/mutants.rs")
    (crate / "examples/mutants.rs").write_text("fn main() { wasm_verdict::mutants::main() }")
    library = (ROOT / "src/lib.rs").read_text()
    (crate / "src/lib.rs").write_text(f"#![allow(warnings)]\n{library}pub mod mutants; use mutants::on;")
    for file, private in (("mod.rs", "mod interpreted"), ("interpreted.rs", "pub(super) fn run")):
        path = crate / "src/replay" / file
        path.write_text(path.read_text().replace(private, "pub(crate) " + private.removeprefix("pub(super) ")))
    for path in (crate / "src/wasm").rglob("*.rs"):
        path.write_text(prepare("", path.read_text()))
    folder = crate / "src/interpret"
    files = sorted(str(path.relative_to(folder)) for path in folder.rglob("*.rs"))
    sources = {file: prepare(file, (folder / file).read_text()) for file in files if file not in OUT_OF_SCOPE}
    sources["numeric/mod.rs"] = re.sub(
        r"static ALL: .*LazyLock::new\(\|\| (.*)\);\n    &ALL",
        r"thread_local!(static ALL: &'static [Option<Operator>] = Vec::leak(\1));\n    ALL.with(|all| *all)",
        sources["numeric/mod.rs"],
    )
    plant(crate, "src/interpret", sources, lambda: [*listed(crate, "src/interpret", sources)], ["cargo", "check", *CARGO])
    subprocess.run(["cargo", "build", *CARGO, "--config=profile.dev.overflow-checks=false"], cwd=crate, check=True)
    shutil.copy(crate / "target/debug/examples/mutants", crate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="the official suite, laid out as tests/spec_suite.rs says")
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/wasm-verdict")
    parser.add_argument("--work", type=Path, default=ROOT / "target/interpreter-mutation")
    args = parser.parse_args()
    work = args.work.resolve()
    if not (work / "mutants").exists():
        build(work)
    shutil.rmtree(work / "checklist", ignore_errors=True)
    subprocess.run([args.program, "export", "--checklist", "--features=all", "-o", work / "checklist"], check=True)
    scripts = {
        "Official suite": [path for name in SUITE for path in (args.suite.resolve() / name).rglob("*.wast")],
        "Checklist": list((work / "checklist").glob("*-valid-run-*.wast")),
    }
    faults, found = read_table(work / "faults.tsv"), {}
    for name, paths in scripts.items():
        # Small scripts come first, since any one that shows a fault is enough.
        (work / "scripts").write_text("\n".join(map(str, sorted(paths, key=lambda path: (path.stat().st_size, path)))))
        found[name] = caught(work, work / "scripts", [fault[0] for fault in faults])
    for fault in faults:
        if re.search(OF_HOST, " ".join(fault[2:])):
            fault[1] = "host"
    report(faults, found, HERE / "interpreter-equivalent.tsv")


if __name__ == "__main__":
    main()
