;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/i64.load"
;;! severity = "wrong-result"
;;! summary = "wabt-interp computes i64.load of 0 as 0. It should be a trap."
;;! nearest = """
;;! - (memory i64 1)
;;! + (memory i64 0)
;;! """
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "The effective address adds the whole 64-bit offset, so this access is out of bounds and traps. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "trap", message = "wasm trap: out of bounds memory access" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "trap", message = "memory access out of bounds" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:i64.load"] },
;;! ]
(module
  (memory i64 1)
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    i64.load offset=4294967296 align=1))
(assert_trap (invoke "run") "out of bounds memory access")
