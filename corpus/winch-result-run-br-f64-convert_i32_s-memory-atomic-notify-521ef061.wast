;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,multi-memory,memory64,threads"
;;! status = "confirmed"
;;! signature = "winch/result/run/br+f64.convert_i32_s+memory.atomic.notify"
;;! severity = "wrong-result"
;;! summary = "winch returns a wrong result for br, f64.convert_i32_s and memory.atomic.notify."
;;! diverges = { winch = "result" }
;;! note = "memory.atomic.notify gives 0 on a memory that is not shared, and leaves the operands below its own as they are. The cases with this instruction probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "result", message = "0" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br", "run:f64.convert_i32_s", "run:memory.atomic.notify"] },
;;! ]
(module
  (type (func (result i32 i32 f64 i64 f32 i32 i32 f64 i32 i32 i64 i32 i32 i32 funcref f64 i32 i32 i64 i32)))
  (type (func (result i64)))
  (memory i64 1)
  (memory 1)
  (export "run" (func 0))
  (func (type 1) (result i64)
    (local f32)
    block (type 0) (result i32 i32 f64 i64 f32 i32 i32 f64 i32 i32 i64 i32 i32 i32 funcref f64 i32 i32 i64 i32)
      i32.const 0
      i32.const 0
      i32.add
      i32.const 0
      i32.const 0
      i32.add
      i32.const 0
      f64.convert_i32_s
      i64.const 0
      local.get 0
      i32.const 1
      i32.const 0
      i32.add
      i32.const 0
      i32.const 0
      i32.add
      i64.const 0
      f64.load align=1
      i32.const 0
      i32.const 0
      i32.add
      i32.const 0
      i32.const 0
      memory.atomic.notify 1
      i64.const 0
      i64.const 0
      i64.add
      i64.const 0
      i32.const 0
      memory.atomic.notify
      i32.const 0
      i32.const 0
      ref.null func
      f64.const 0x0p+0
      i32.const 0
      i32.const 0
      i64.const 0
      i32.const 0
    end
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
    drop
    i64.extend_i32_u
    br 0))
(assert_return (invoke "run") (i64.const 1))
