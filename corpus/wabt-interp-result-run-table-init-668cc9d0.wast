;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/table.init"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for table.init."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "An index or a length of a 64-bit table has 64 bits, so 2^32 is out of bounds. The result is that for its low 32 bits. The cases with table instructions probably share one cause. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "trap", message = "wasm trap: undefined element: out of bounds table access" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "trap", message = "table index is out of bounds" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds table access" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "trap", message = "undefined element: out of bounds table access" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:table.init"] },
;;! ]
(module
  (table i64 0 funcref)
  (export "run" (func 0))
  (elem func)
  (func (result i64)
    i64.const 4294967296
    i32.const 0
    i32.const 0
    table.init 0
    i64.const 0))
(assert_trap (invoke "run") "out of bounds table access")
