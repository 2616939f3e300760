;;! format = 1
;;! features = "wasm1,multi-value,simd,tail-call"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/call+return_call_indirect"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for call and return_call_indirect."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "A tail call replaces the frame of its caller, and leaves the locals and operands of the frames below as they are. All of wabt's cases with a tail call probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "3" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:return_call_indirect"] },
;;! ]
(module
  (type (func (param v128 f32 i64 i32 i32) (result i32 f32 i32 f32 i64 i64 i32 i32 i32 i32 f32 i64 f32 i32 i32 i64 i64 i32 f32)))
  (type (func (result i64)))
  (table 3 funcref)
  (export "run" (func 2))
  (elem (i32.const 0) func 0 0 1)
  (func (type 0) (param v128 f32 i64 i32 i32) (result i32 f32 i32 f32 i64 i64 i32 i32 i32 i32 f32 i64 f32 i32 i32 i64 i64 i32 f32)
    i32.const 0
    v128.const i32x4 0x00000000 0x00000000 0x00000000 0x00000000
    f32.const 0x0p+0
    i64.const 0
    i32.const 0
    i32.const 0
    i32.const 2
    return_call_indirect (type 0))
  (func (type 0) (param v128 f32 i64 i32 i32) (result i32 f32 i32 f32 i64 i64 i32 i32 i32 i32 f32 i64 f32 i32 i32 i64 i64 i32 f32)
    i32.const 0
    f32.const 0x0p+0
    i32.const 0
    f32.const 0x0p+0
    i64.const 0
    i64.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    i32.const 0
    f32.const 0x0p+0
    i64.const 0
    f32.const 0x0p+0
    i32.const 0
    i32.const 0
    i64.const 0
    i64.const 0
    i32.const 0
    f32.const 0x0p+0)
  (func (type 1) (result i64)
    (local i32)
    v128.const i32x4 0x00000003 0x00000000 0x00000000 0x00000000
    f32.const 0x0p+0
    i64.const 0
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
    drop
    drop
    drop
    drop
    drop
    drop
    local.get 0
    i64.extend_i32_u))
(assert_return (invoke "run") (i64.const 0))
