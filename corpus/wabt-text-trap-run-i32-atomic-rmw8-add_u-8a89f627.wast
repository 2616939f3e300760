;;! format = 1
;;! features = "wasm1,multi-memory,threads"
;;! status = "confirmed"
;;! signature = "wabt-text/trap/run/i32.atomic.rmw8.add_u"
;;! severity = "wrong-result"
;;! summary = "wabt-text computes i32.atomic.rmw8.add_u of 0 and 0 as a trap. It should be 0."
;;! family = "wabt"
;;! diverges = { wabt-text = "trap" }
;;! note = "The access is to the second memory, which has room for it. The text that wasm2wat writes lacks the index. It shares its cause with the refusal instructions:atomic. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "trap", message = "invalid atomic access at 0+0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:i32.atomic.rmw8.add_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw.xor"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.load16_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw32.cmpxchg_u"] },
;;! ]
(module
  (memory 0)
  (memory 1)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    i32.const 0
    i32.atomic.rmw8.add_u 1
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
