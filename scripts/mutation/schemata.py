"""Compiles every fault into one program, each behind a switch."""

import json
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from faults import Fault, all_faults, prepare
from source import closing, masked

HERE = Path(__file__).resolve().parent
MANIFEST = '[package]\nname = "mutants"\nversion = "0.0.0"\nedition = "2024"\n\n[workspace]\n'


def render(text: str, start: int, end: int, faults: list[tuple[int, Fault]]) -> str:
    """`text[start:end]` with these faults, which are sorted outermost first. Comments mark each one's code."""
    out = ""
    while faults:
        left, right = span = faults[0][1].span
        here = [(number, fault) for number, fault in faults if fault.span == span]
        inner = [item for item in faults[len(here) :] if item[1].span[0] < right]
        faults = faults[len(here) + len(inner) :]
        if any(fault.span[1] > right for _, fault in inner):
            raise ValueError(f"two expressions overlap in {text[left:right]}")
        out += text[start:left]
        if left == right:
            out += f"/*<{here[0][0]}*/ if !crate::on({here[0][0]}) /*>*/ "
        else:
            arms = (
                f"/*<{number}*/ if crate::on({number}) && {fault.scope} {{ {fault.replacement} }} /*>*/ else "
                for number, fault in here
            )
            numbers = ",".join(str(number) for number, _ in here)
            out += f"/*<{numbers}*/({''.join(arms)}{{ {render(text, left, right, inner)} }})/*>*/"
        start = right
    return out + text[start:end]


def blamed(text: str, at: int) -> list[int]:
    """The faults whose marks most closely surround `at`."""
    opened: list[str] = []
    for mark in re.finditer(r"/\*(?:<([\d,]+)|>)\*/", text[:at]):
        opened = [*opened, mark[1]] if mark[1] else opened[:-1]
    return [int(number) for number in opened[-1].split(",")] if opened else []


def function_around(text: str, at: int) -> str:
    code = masked(text)
    bodies = re.finditer(r"\bfn (\w+)[^{]*\{", code)
    return ["", *(found[1] for found in bodies if found.start() <= at <= closing(code, found.end()))][-1]


def build(validator: Path, crate: Path) -> None:
    """Makes the program `mutants` and the list `faults.tsv` in `crate`."""
    shutil.copytree(validator, crate / "src/wasm", dirs_exist_ok=True)
    shutil.copy(HERE / "mutants.rs", crate / "src/main.rs")
    (crate / "Cargo.toml").write_text(MANIFEST)
    files = sorted(str(path.relative_to(validator)) for path in validator.rglob("*.rs"))
    sources = {file: prepare(file, (validator / file).read_text()) for file in files if "tests" not in file}
    plant(crate, "src/wasm", sources, lambda: all_faults(crate, sources), ["cargo", "check", "--quiet"])
    rustc = ["rustc", "--edition=2024", "--cap-lints=allow", "--crate-name=mutants", "src/main.rs"]
    subprocess.run([*rustc, "-Copt-level=1", "-Cdebug-assertions=off"], cwd=crate, check=True)


def plant(crate: Path, place: str, sources: dict[str, str], find: Callable[[], list[Fault]], check: list[str]) -> None:
    """Writes the sources to `place` in the crate with the faults that compile, and lists those in `faults.tsv`."""
    folder = crate / place
    for file, text in sources.items():
        (folder / file).write_text(text)
    faults = dict(enumerate(find()))
    listed = len(faults)
    while True:
        for file, text in sources.items():
            own = [item for item in faults.items() if item[1].file == file]
            own.sort(key=lambda item: (item[1].span[0], -item[1].span[1]))
            (folder / file).write_text(render(text, 0, len(text), own))
        checked = subprocess.run([*check, "--message-format=json"], cwd=crate, stdout=subprocess.PIPE, check=False)
        if checked.returncode == 0:
            break
        messages = (json.loads(line).get("message") for line in checked.stdout.splitlines())
        errors = [message for message in messages if message and message["level"] == "error"]
        places = [span for error in errors for span in error["spans"] if span["is_primary"]]
        unfit = {n for span in places for n in blamed((crate / span["file_name"]).read_text(), span["byte_start"])}
        if not unfit:
            raise RuntimeError("".join(error["rendered"] for error in errors))
        faults = {number: fault for number, fault in faults.items() if number not in unfit}
    with (crate / "faults.tsv").open("w") as table:
        for number, fault in faults.items():
            text, at = sources[fault.file], fault.span[0]
            place = f"{fault.file}:{text.count(chr(10), 0, at) + 1}"
            print(
                number,
                fault.kind,
                place,
                function_around(text, at),
                " ".join(fault.description.split()),
                sep="\t",
                file=table,
            )
    print(f"{len(faults)} of {listed} faults compile")
