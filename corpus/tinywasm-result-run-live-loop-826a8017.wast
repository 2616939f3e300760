;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/live/loop"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result, in live code with `loop`."
;;! diverges = { tinywasm = "result" }
;;! note = "The branch back to the loop keeps only its parameter, and leaves the 0 below the loop as it is. That 0 is the result. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "1" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br_if", "run:local.tee", "run:loop"] },
;;! ]
(module
  (type (func (param i64)))
  (type (func (result i64)))
  (global (mut i32) i32.const 1)
  (export "run" (func 0))
  (func (type 1) (result i64)
    (local i64)
    i64.const 0
    local.get 0
    loop (type 0) (param i64)
      local.tee 0
      i64.const 1
      global.get 0
      i32.const 0
      global.set 0
      br_if 0
      drop
      drop
    end))
(assert_return (invoke "run") (i64.const 0))
