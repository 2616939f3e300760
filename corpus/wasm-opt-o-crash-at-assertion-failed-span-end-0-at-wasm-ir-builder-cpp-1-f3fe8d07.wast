;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/crash/at:Assertion failed: span.end == 0 at wasm-ir-builder.cpp:1141"
;;! severity = "crash"
;;! summary = "wasm-opt-o crashes at Assertion failed: span.end == 0 at wasm-ir-builder.cpp:1141, on a module with br."
;;! family = "binaryen"
;;! diverges = { binaryen = "crash", wasm-opt-o = "crash" }
;;! note = "An error in a custom section must not make a module invalid (Binary Format, Custom Section). Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 2256266548
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: span.end == 0, at: wasm-ir-builder.cpp,1141,operator()). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: span.end == 0, at: wasm-ir-builder.cpp,1141,operator()). Build with -sASSERTIONS for more info." }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: span.end == 0, at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/wasm/wasm-ir-builder.cpp,1141,operator()). Build with -sASSERTIONS for more info."""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: span.end == 0 at wasm-ir-builder.cpp:1141"] },
;;! ]
(module
  (func (result i32)
    unreachable
    br 0)
  (@custom "metadata.code.branch_hint" (after code) ""))
