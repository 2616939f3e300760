;;! format = 1
;;! features = "wasm1,simd,multi-memory"
;;! status = "confirmed"
;;! signature = "wabt-text/result/run/v128.load32_splat"
;;! severity = "wrong-result"
;;! summary = "wabt-text computes v128.load32_splat of 0 as i64x2 0x0 0x0. It should be a trap."
;;! family = "wabt"
;;! diverges = { wabt-text = "result" }
;;! note = "The access is to the second memory, which is too small for it. The text that wasm2wat writes lacks the index. It shares its cause with the refusal instructions:atomic. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "trap", message = "1: wasm trap: out of bounds memory access" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "trap", message = "memory access out of bounds" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:v128.load32_splat"] },
;;!   { verdict = "result", needs = ["run:v128.load16_splat"] },
;;!   { verdict = "trap", needs = ["run:v128.load8_splat"] },
;;!   { verdict = "result", needs = ["run:v128.load64_zero"] },
;;!   { verdict = "result", needs = ["run:v128.load32_zero"] },
;;!   { verdict = "result", needs = ["run:v128.load64_splat"] },
;;! ]
(module
  (memory 1)
  (memory 0)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    v128.load32_splat 1 align=1
    drop
    i64.const 0))
(assert_trap (invoke "run") "out of bounds memory access")
