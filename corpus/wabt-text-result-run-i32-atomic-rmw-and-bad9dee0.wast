;;! format = 1
;;! features = "wasm1,multi-memory,threads"
;;! status = "confirmed"
;;! signature = "wabt-text/result/run/i32.atomic.rmw.and"
;;! severity = "wrong-result"
;;! summary = "wabt-text computes i32.atomic.rmw.and of 0 and 0 as 0. It should be a trap."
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
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw.and"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw.cmpxchg"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw16.cmpxchg_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw16.xor_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw8.or_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw8.xor_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.store"] },
;;!   { verdict = "trap", needs = ["run:i32.atomic.rmw8.sub_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw.or"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw16.add_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw.or"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw8.or_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.load"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.load8_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw.add"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw.xor"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw16.add_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw16.or_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw8.cmpxchg_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw.and"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw.cmpxchg"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw.sub"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw16.and_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw32.sub_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw8.xchg_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.store8"] },
;;!   { verdict = "trap", needs = ["run:i32.atomic.load16_u"] },
;;!   { verdict = "trap", needs = ["run:i32.atomic.rmw16.xchg_u"] },
;;!   { verdict = "trap", needs = ["run:i32.atomic.rmw8.xchg_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw32.add_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw8.add_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.rmw16.and_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw16.or_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.load"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw16.xchg_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw32.cmpxchg_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw.xor"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw32.xchg_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw8.and_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.store8"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.load32_u"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw.add"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw8.sub_u"] },
;;!   { verdict = "result", needs = ["run:i32.atomic.store"] },
;;!   { verdict = "result", needs = ["run:i64.atomic.rmw16.xor_u"] },
;;!   { verdict = "trap", needs = ["run:i64.atomic.rmw32.or_u"] },
;;! ]
(module
  (memory 1)
  (memory 0)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    i32.const 0
    i32.atomic.rmw.and 1
    drop
    i64.const 0))
(assert_trap (invoke "run") "out of bounds memory access")
