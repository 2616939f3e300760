;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/call+ref.func+return_call_ref"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for call, ref.func and return_call_ref."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "A tail call replaces the frame of its caller, and leaves the locals and operands of the frames below as they are. All of wabt's cases with a tail call probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:ref.func", "run:return_call_ref"] },
;;! ]
(module
  (export "run" (func 2))
  (elem func 1)
  (func (param i64 i64) (result i64 funcref funcref funcref i32)
    i64.const 0
    i64.const 0
    ref.func 1
    return_call_ref 0)
  (func (param i64 i64) (result i64 funcref funcref funcref i32)
    i64.const 0
    ref.null func
    ref.null func
    ref.null func
    i32.const 0)
  (func (result i64)
    (local i64)
    i64.const 0
    i64.const 1
    call 0
    drop
    drop
    drop
    drop
    drop
    local.get 0))
(assert_return (invoke "run") (i64.const 0))
