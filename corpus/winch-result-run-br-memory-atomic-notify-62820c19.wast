;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,memory64,threads"
;;! status = "confirmed"
;;! signature = "winch/result/run/br+memory.atomic.notify"
;;! severity = "wrong-result"
;;! summary = "winch returns a wrong result for br and memory.atomic.notify."
;;! diverges = { winch = "result" }
;;! note = "memory.atomic.notify gives 0 on a memory that is not shared, and leaves the operands below its own as they are. The cases with this instruction probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "-4606619468846596096" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "-4606619468846596096" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "-4606619468846596096" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "result", message = "0" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br", "run:memory.atomic.notify"] },
;;!   { verdict = "result", needs = ["run:if", "run:memory.atomic.notify"] },
;;! ]
(module
  (type (func (result i32 i32 f64 i32 i32 i32 i32 funcref i32 f64)))
  (type (func (result i64)))
  (memory i64 1)
  (export "run" (func 0))
  (func (type 1) (result i64)
    (local f64)
    f64.const -0x1.2p+2
    local.set 0
    block (type 0) (result i32 i32 f64 i32 i32 i32 i32 funcref i32 f64)
      i32.const 0
      i32.const 0
      local.get 0
      i64.const 0
      i32.const 0
      memory.atomic.notify
      i64.const 0
      i32.const 0
      memory.atomic.notify
      i32.const 0
      i32.const 0
      ref.null func
      i32.const 0
      f64.const 0x0p+0
    end
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    i64.reinterpret_f64
    br 0))
(assert_return (invoke "run") (i64.const -4606619468846596096))
