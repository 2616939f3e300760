;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "winch/trap/run/table.init"
;;! severity = "wrong-result"
;;! summary = "winch traps wrongly for table.init."
;;! diverges = { winch = "trap" }
;;! note = "table.copy, table.fill and table.init leave the other operands and the locals as they are, so nothing here traps. It probably shares its cause with the crashes with these instructions. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "trap", message = "wasm trap: undefined element: out of bounds table access" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:table.init"] },
;;! ]
(module
  (table 0 funcref)
  (export "run" (func 0))
  (elem (i32.const 0) func)
  (func (result i64)
    (local i32)
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.const 0
    table.init 0
    i32.const 0
    local.get 0
    i32.const 0
    table.init 0
    drop
    drop
    drop
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
