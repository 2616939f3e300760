;;! format = 1
;;! features = "wasm1,multi-memory,threads"
;;! status = "confirmed"
;;! signature = "wabt-text/result/run/i64.atomic.rmw16.cmpxchg_u"
;;! severity = "wrong-result"
;;! summary = "wabt-text computes i64.atomic.rmw16.cmpxchg_u of 0 and 0 and 0 as 0. It should be a trap."
;;! family = "wabt"
;;! diverges = { wabt-text = "result" }
;;! note = "The access is to the second memory, which is too small for it. The text that wasm2wat writes lacks the index. It shares its cause with the refusal instructions:atomic. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "trap", message = "1: wasm trap: out of bounds memory access" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "trap", message = "memory access out of bounds" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw16.cmpxchg_u"] },
;;! ]
(module
  (memory 1)
  (memory 0)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    i64.const 0
    i64.const 0
    i64.atomic.rmw16.cmpxchg_u 1))
(assert_trap (invoke "run") "out of bounds memory access")
