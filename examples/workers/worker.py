#!/usr/bin/env python3
"""A worker for Wasmtime's Python package (`pip install wasmtime`). For another engine, replace `answer`."""

import sys

import wasmtime

ENGINE = wasmtime.Engine()


def answer(binary: bytes) -> str:
    # The package would take bytes without the magic number for text.
    if not binary.startswith(b"\0"):
        return "reject no magic number"
    try:
        module = wasmtime.Module(ENGINE, binary)
    except wasmtime.WasmtimeError as error:
        return f"reject {error}"
    if b"\x03run" not in binary or all(export.name != "run" for export in module.exports):
        return "accept"
    with wasmtime.Store(ENGINE) as store:
        try:
            run = wasmtime.Instance(store, module, []).exports(store)["run"]
            assert isinstance(run, wasmtime.Func)
            return f"result {run(store)}"
        except (wasmtime.Trap, wasmtime.WasmtimeError) as trap:
            return f"trap {trap}"


while length := sys.stdin.buffer.readline():
    line = answer(sys.stdin.buffer.read(int(length) + 1)[:-1])
    print(ascii(" ".join(line.split()))[1:-1], flush=True)
