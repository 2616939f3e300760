"""The worker for Wasmtime's Python package. Its argument is cranelift, winch or pulley, or --version."""

import importlib
import importlib.metadata
import sys
from typing import Any

# The package need not be there when this file is type-checked.
wasmtime: Any = importlib.import_module("wasmtime")

# WASMTIME_STRATEGY_WINCH of the C API, for which the package has no name.
WINCH = 2


def make_engine(compiler: str) -> Any:
    config = wasmtime.Config()
    config.parallel_compilation = False
    config.wasm_wide_arithmetic = True
    config.wasm_custom_page_sizes = True
    if compiler == "winch":
        wasmtime._ffi.wasmtime_config_strategy_set(config.ptr(), WINCH)
    else:
        config.wasm_function_references = True
        config.wasm_gc = True
    config.gc_support = True
    # Pulley has no atomics, and no engine can be made for it with them on.
    config.wasm_threads = config.shared_memory = compiler != "pulley"
    config.wasm_exceptions = True
    if compiler == "pulley":
        config.target = "pulley64"
    return wasmtime.Engine(config)


def is_runnable(module: Any) -> bool:
    run = next((export.type for export in module.exports if export.name == "run"), None)
    if not isinstance(run, wasmtime.FuncType) or module.imports:
        return False
    signature: Any = run
    return not signature.params and [str(result) for result in signature.results] == ["i64"]


def answer(engine: Any, binary: bytes) -> str:
    # The package would take anything else for text.
    if not binary.startswith(b"\0"):
        return "reject no magic number"
    try:
        module = wasmtime.Module(engine, binary)
    except wasmtime.WasmtimeError as error:
        return f"reject {str(error).strip().splitlines()[-1].strip()}"
    # The C API aborts when it is asked to describe some types, so it is asked only where that may matter.
    if b"\x03run" not in binary or not is_runnable(module):
        return "accept"
    with wasmtime.Store(engine) as store:
        try:
            return f"result {wasmtime.Instance(store, module, []).exports(store)['run'](store)}"
        except wasmtime.Trap as trap:
            return f"trap {trap.message.strip().splitlines()[-1]}"
        except wasmtime.WasmtimeError as error:
            return f"trap {str(error).strip().splitlines()[-1]}"


def main() -> None:
    if sys.argv[1] == "--version":
        print(importlib.metadata.version("wasmtime"))
        return
    engine = make_engine(sys.argv[1])
    while header := sys.stdin.buffer.readline():
        line = answer(engine, sys.stdin.buffer.read(int(header) + 1)[:-1])
        print(" ".join(line.encode("ascii", "replace").decode().split()), flush=True)


main()
