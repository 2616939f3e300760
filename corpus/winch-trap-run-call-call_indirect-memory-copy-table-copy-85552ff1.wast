;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "winch/trap/run/call+call_indirect+memory.copy+table.copy"
;;! severity = "wrong-result"
;;! summary = "winch traps wrongly for call, call_indirect, memory.copy and table.copy."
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
;;!   { verdict = "trap", needs = ["run:call", "run:call_indirect", "run:memory.copy", "run:table.copy"] },
;;! ]
(module
  (type (func (param f32 f64 i32)))
  (type (func (result i64)))
  (table 3 funcref)
  (memory 0)
  (export "run" (func 2))
  (elem (i32.const 0) func 0 0 1)
  (func (type 0) (param f32 f64 i32)
    f32.const 0x0p+0
    f64.const 0x0p+0
    i32.const 0
    i32.const 2
    call_indirect (type 0))
  (func (type 0) (param f32 f64 i32)
    (local i32 i64 i32)
    i64.const 0
    i64.const 0
    i64.add
    i32.const 0
    i32.const 1
    i32.const 2
    table.copy
    drop
    i32.const 0
    local.get 5
    i32.const 0
    memory.copy)
  (func (type 1) (result i64)
    f32.const 0x0p+0
    f64.const 0x0p+0
    i32.const 0
    call 0
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
