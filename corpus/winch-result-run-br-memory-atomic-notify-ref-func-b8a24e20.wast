;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,memory64,exceptions,threads"
;;! status = "confirmed"
;;! signature = "winch/result/run/br+memory.atomic.notify+ref.func"
;;! severity = "wrong-result"
;;! summary = "winch returns a wrong result for br, memory.atomic.notify and ref.func."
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
;;!   { verdict = "result", needs = ["run:br", "run:memory.atomic.notify", "run:ref.func"] },
;;! ]
(module
  (type (func (result i64 externref exnref i64 exnref funcref i32 i64 exnref i32 exnref exnref exnref exnref i32 i64 i32 i64)))
  (type (func (result i64)))
  (memory i64 1)
  (export "run" (func 0))
  (func (type 1) (result i64)
    (local exnref)
    block (type 0) (result i64 externref exnref i64 exnref funcref i32 i64 exnref i32 exnref exnref exnref exnref i32 i64 i32 i64)
      i64.const 0
      i64.const 0
      i64.add
      ref.null extern
      local.get 0
      i64.const 0
      i64.const 0
      i64.add
      local.get 0
      ref.func 0
      i32.const 0
      i32.const 0
      i32.add
      i64.const 0
      i64.const 0
      i64.add
      local.get 0
      i64.const 0
      i32.const 0
      memory.atomic.notify
      ref.null exn
      ref.null exn
      ref.null exn
      ref.null exn
      i32.const 0
      i64.const 0
      i32.const 0
      i64.const 0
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
    ref.is_null
    i64.extend_i32_u
    br 0))
(assert_return (invoke "run") (i64.const 1))
