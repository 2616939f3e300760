;;! format = 1
;;! features = "wasm1,bulk-memory,threads"
;;! status = "confirmed"
;;! signature = "winch/trap/run/i32.atomic.rmw16.add_u+table.copy"
;;! severity = "wrong-result"
;;! summary = "winch traps wrongly for i32.atomic.rmw16.add_u and table.copy."
;;! diverges = { winch = "trap" }
;;! note = "table.copy, table.fill and table.init leave the other operands and the locals as they are, so nothing here traps. It probably shares its cause with the crashes with these instructions. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "trap", message = "1: wasm trap: out of bounds memory access" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:i32.atomic.rmw16.add_u", "run:table.copy"] },
;;! ]
(module
  (table 0 funcref)
  (memory 1)
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy
    i32.atomic.rmw16.add_u
    drop))
(assert_return (invoke "run") (i64.const 0))
