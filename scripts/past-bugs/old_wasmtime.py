"""A worker for any release of Wasmtime from 0.37 on: `old_wasmtime.py LIBRARY COMPILER FEATURE...`.

It calls the C API of the Python package's library, which changed far less between releases than the package's classes.
"""

import ctypes
import sys
from ctypes import byref, c_bool, c_int64, c_size_t, c_uint8, c_void_p

STRATEGY_WINCH = 2
EXTERN_FUNCTION = 0
VALUE_I64 = 1

library = ctypes.CDLL(sys.argv[1])


class Bytes(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("data", c_void_p))


class Tagged(ctypes.Structure):
    """A `wasmtime_val_t` or a `wasmtime_extern_t`, with room for that of any release."""

    _fields_ = (("kind", c_uint8), ("of", c_int64 * 8))


def call(name: str, *arguments: object) -> c_void_p:
    function = getattr(library, name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def take_message(kind: str, handle: c_void_p) -> str:
    """The last line of an error or a trap, which is then freed."""
    text = Bytes()
    call(f"{kind}_message", handle, byref(text))
    lines = ctypes.string_at(text.data, text.size).rstrip(b"\0").decode(errors="replace").strip().splitlines()
    call("wasm_byte_vec_delete", byref(text))
    call(f"{kind}_delete", handle)
    return lines[-1].strip()


def run(context: c_void_p, module: c_void_p) -> str:
    instance, export, result, trap = Tagged(), Tagged(), Tagged(), c_void_p()
    error = call("wasmtime_instance_new", context, module, None, c_size_t(0), byref(instance), byref(trap))
    if not error and not trap:
        call("wasmtime_instance_export_get", context, byref(instance), b"run", c_size_t(3), byref(export))
        if export.kind != EXTERN_FUNCTION or not export.of[0]:
            return "accept"
        arguments = (None, c_size_t(0), byref(result), c_size_t(1))
        error = call("wasmtime_func_call", context, byref(export.of), *arguments, byref(trap))
    if trap:
        return "trap " + take_message("wasm_trap", trap)
    if error:
        return "trap " + take_message("wasmtime_error", error)
    return f"result {result.of[0]}" if result.kind == VALUE_I64 else "accept"


def answer(engine: c_void_p, binary: bytes) -> str:
    module = c_void_p()
    if error := call("wasmtime_module_new", engine, binary, c_size_t(len(binary)), byref(module)):
        return "reject " + take_message("wasmtime_error", error)
    line = "accept"
    if b"\x03run\x00" in binary:
        store = call("wasmtime_store_new", engine, None, None)
        line = run(call("wasmtime_store_context", store), module)
        call("wasmtime_store_delete", store)
    call("wasmtime_module_delete", module)
    return line


def main() -> None:
    config = call("wasm_config_new")
    # In 0.37, naming even the default strategy loses settings that the engine needs.
    if sys.argv[2] == "winch":
        call("wasmtime_config_strategy_set", config, c_uint8(STRATEGY_WINCH))
    for feature in sys.argv[3:]:
        call(f"wasmtime_config_wasm_{feature}_set", config, c_bool(True))
    engine = call("wasm_engine_new_with_config", config)
    while header := sys.stdin.buffer.readline():
        line = answer(engine, sys.stdin.buffer.read(int(header) + 1)[:-1])
        print(" ".join(line.encode("ascii", "replace").decode().split()), flush=True)


main()
