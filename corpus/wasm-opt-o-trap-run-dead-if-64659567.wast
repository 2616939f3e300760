;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/trap/run/dead/if"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o traps where it must return, when dead code has `if`; it is right once that code is removed."
;;! family = "binaryen"
;;! diverges = { wasm-opt-o = "trap" }
;;! note = "br 0 leaves the function with the 0, so the if never runs. What Binaryen writes traps, with or without optimising. A dead block with parameters does the same. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:br", "run:if", "code:dead"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    br 0
    if (param i32)
      drop
    else
      drop
    end))
(assert_return (invoke "run") (i64.const 0))
