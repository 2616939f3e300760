;;! format = 1
;;! features = "wasm1,multi-value,tail-call"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/call+return_call"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for call and return_call."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "A tail call replaces the frame of its caller, and leaves the locals and operands of the frames below as they are. All of wabt's cases with a tail call probably share one cause. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:return_call"] },
;;! ]
(module
  (type (func (result i64)))
  (type (func (result f32 i64 i32 i64 i64 i64)))
  (type (func (param i64) (result f32 i64 i32 i64 i64 i64)))
  (export "run" (func 2))
  (func (type 2) (param i64) (result f32 i64 i32 i64 i64 i64)
    i32.const 0
    return_call 1)
  (func (type 1) (result f32 i64 i32 i64 i64 i64)
    f32.const 0x0p+0
    i64.const 0
    i32.const 0
    i64.const 0
    i64.const 0
    i64.const 0)
  (func (type 0) (result i64)
    (local i64)
    i64.const 1
    call 0
    drop
    drop
    drop
    drop
    drop
    drop
    local.get 0))
(assert_return (invoke "run") (i64.const 0))
