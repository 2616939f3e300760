;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "winch/trap/run/table.copy"
;;! severity = "wrong-result"
;;! summary = "winch traps wrongly for table.copy."
;;! diverges = { winch = "trap" }
;;! note = "table.copy, table.fill and table.init leave the other operands and the locals as they are, so nothing here traps. It probably shares its cause with the crashes with these instructions. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "trap", message = "wasm trap: out of bounds memory access" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:table.copy"] },
;;! ]
(module
  (table 0 funcref)
  (memory i64 1)
  (export "run" (func 0))
  (func (result i64)
    (local i64)
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy
    local.get 0
    i64.load align=1
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
