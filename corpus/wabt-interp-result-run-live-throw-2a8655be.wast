;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/live/throw"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result, in live code with `throw`."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "In the legacy exceptions specification, try takes its parameters off the stack, and a handler starts with none of them. So the 0 below is the result. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:catch_all", "run:throw", "run:try"] },
;;! ]
(module
  (tag)
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    i64.const 1
    try (param i64)
      throw 0
    catch_all
    end))
(assert_return (invoke "run") (i64.const 0))
