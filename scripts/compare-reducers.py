#!/usr/bin/env python3
"""Compares `reduce FILE -- COMMAND` with `wasm-tools shrink` and Binaryen's `wasm-reduce`, on Linux.

The test is the same for all: the module is valid, and its text has the instruction. Prints the bytes that are left, and
the processor time of the reducer and its tests. The three programs must be on the PATH.
"""

import argparse
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

REDUCERS = {
    "wasm-verdict": "wasm-verdict reduce in.wasm --time 24h -o out.wasm -- ./test.sh",
    "wasm-tools shrink": "wasm-tools shrink ./test.sh in.wasm -o out.wasm",
    "wasm-reduce": "wasm-reduce in.wasm -all --timeout 60 --command './test.sh t.wasm' -t t.wasm -w out.wasm -b {bin}",
}
TEST = """#!/bin/sh
echo >>tests
wasm-tools validate --features all "$1" 2>/dev/null && wasm-tools print "$1" 2>/dev/null | grep -qwF {}
"""


def processor_time(process: int) -> float:
    """With that of the children that it has waited for."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def measure(reducer: str, module: Path, instruction: str, limit: float) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(module, folder / "in.wasm")
        (folder / "test.sh").write_text(TEST.format(shlex.quote(instruction)))
        (folder / "test.sh").chmod(0o755)
        binaryen = Path(shutil.which("wasm-reduce") or ".").parent
        command = shlex.split(reducer.format(bin=shlex.quote(str(binaryen))))
        with (
            open(folder / "log", "w") as log,
            subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, start_new_session=True) as process,
        ):
            remark = ""
            # It is not reaped yet, so that its time can be read.
            while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                if not remark and processor_time(process.pid) > limit:
                    os.killpg(process.pid, signal.SIGTERM)
                    remark = ", stopped"
                time.sleep(0.05)
            seconds = processor_time(process.pid)
        if process.returncode != 0 and not remark:
            remark = ", failed: " + (folder / "log").read_text().strip().splitlines()[-1]
        tests = len((folder / "tests").read_text()) if (folder / "tests").exists() else 0
        result = folder / ("out.wasm" if (folder / "out.wasm").exists() else "in.wasm")
        subprocess.run([folder / "test.sh", result], cwd=folder, check=True)
        return f"{result.stat().st_size:,} bytes, {seconds:.1f} s, {tests:,} tests{remark}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path)
    parser.add_argument("instruction")
    parser.add_argument("--seconds", type=float, default=60, help="the processor time at which a reducer is stopped")
    options = parser.parse_args()
    for name, reducer in REDUCERS.items():
        print(f"{name}: {measure(reducer, options.module, options.instruction, options.seconds)}", flush=True)


if __name__ == "__main__":
    main()
