;;! format = 1
;;! features = "wasm1,multi-value,threads"
;;! status = "confirmed"
;;! signature = "winch/result/run/call+call_indirect+memory.atomic.notify"
;;! severity = "wrong-result"
;;! summary = "winch returns a wrong result for call, call_indirect and memory.atomic.notify."
;;! diverges = { winch = "result" }
;;! note = "memory.atomic.notify gives 0 on a memory that is not shared, and leaves the operands below its own as they are. The cases with this instruction probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "result", message = "4294967296" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:call_indirect", "run:memory.atomic.notify"] },
;;! ]
(module
  (type (func (param i64 i32 i32) (result i32 i32 i32 i32 i64 i32 i32 i32 i32 i64 i32 i64 i32 i32 i64 i32 i32 i64 i64 i32)))
  (type (func (param i32 i32) (result i32 i64 i32 i64 i32 i32 i32 i32 i32 i32 i64 i32 i32)))
  (type (func (result i64)))
  (table 2 funcref)
  (memory 1)
  (global (mut i64) i64.const 0)
  (export "run" (func 2))
  (elem (i32.const 0) func 0 1)
  (func (type 1) (param i32 i32) (result i32 i64 i32 i64 i32 i32 i32 i32 i32 i32 i64 i32 i32)
    i64.const 0
    i32.const 0
    i32.const 0
    i32.const 1
    call_indirect (type 0)
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    global.set 0
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    i64.const 0
    i32.const 0
    i64.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    i64.const 0
    i32.const 0
    i32.const 0)
  (func (type 0) (param i64 i32 i32) (result i32 i32 i32 i32 i64 i32 i32 i32 i32 i64 i32 i64 i32 i32 i64 i32 i32 i64 i64 i32)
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
    i64.const 0
    i64.const 0
    i64.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    memory.atomic.notify
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i64.const 0
    i64.const 0
    i64.add
    i32.const 0
    i64.const 1
    i64.const 0
    i64.add
    i32.const 0
    i32.const 0
    memory.atomic.notify
    i32.const 0
    i64.const 0
    i32.const 0
    i32.const 0
    i64.const 0
    i64.const 0
    i32.const 0)
  (func (type 2) (result i64)
    i32.const 0
    i32.const 0
    call 0
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    global.get 0))
(assert_return (invoke "run") (i64.const 1))
