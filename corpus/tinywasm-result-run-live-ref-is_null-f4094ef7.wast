;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/live/ref.is_null"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result, in live code with `ref.is_null`."
;;! diverges = { tinywasm = "result" }
;;! note = "A local of type funcref starts as null, so ref.is_null gives 1. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "1" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:ref.is_null"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local funcref)
    local.get 0
    ref.is_null
    i64.extend_i32_s))
(assert_return (invoke "run") (i64.const 1))
