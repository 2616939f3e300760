;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/call+i64.shl+i64.shr_s"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for call, i64.shl and i64.shr_s."
;;! diverges = { tinywasm = "result" }
;;! note = "A shift left and back by 8 keeps bit 7 as a value bit. The result is that of extending the sign of the low byte, which takes a shift by the width less 8. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "128" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "-128" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "128" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "128" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "128" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:i64.shl", "run:i64.shr_s"] },
;;! ]
(module
  (global (mut i64) i64.const 0)
  (export "run" (func 1))
  (func (param i64 i32) (result i32)
    local.get 0
    i64.const 8
    i64.shl
    i64.const 8
    i64.shr_s
    global.set 0
    i32.const 0)
  (func (result i64)
    i64.const 128
    i32.const 0
    call 0
    drop
    global.get 0))
(assert_return (invoke "run") (i64.const 128))
