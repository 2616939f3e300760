;;! format = 1
;;! features = "wasm1,multi-value,tail-call,memory64"
;;! status = "confirmed"
;;! signature = "wasm-opt/trap/run/dead/call+if+return_call_indirect"
;;! severity = "wrong-result"
;;! summary = "wasm-opt traps wrongly for call, if and return_call_indirect, in dead code only."
;;! family = "binaryen"
;;! diverges = { wabt = "reject", wasm-opt = "trap" }
;;! note = "The block or the if with parameters is never reached, so run returns. It probably shares its cause with run/dead/block. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000045: error: type mismatch in return_call_indirect, expected [i32] but got [... i64]" }
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:call", "run:if", "run:return_call_indirect", "code:dead"] },
;;! ]
(module
  (type (func (param f32) (result i64 i32)))
  (type (func (result i64)))
  (table i64 4 funcref)
  (export "run" (func 2))
  (elem (i64.const 0) func 0 0 0 1)
  (func (type 0) (param f32) (result i64 i32)
    f32.const 0x0p+0
    i64.const 3
    return_call_indirect (type 0)
    if (type 0) (param f32) (result i64 i32)
      drop
      i64.const 0
      i32.const 0
    else
      drop
      i64.const 0
      i32.const 0
    end)
  (func (type 0) (param f32) (result i64 i32)
    i64.const 0
    i32.const 0)
  (func (type 1) (result i64)
    f32.const 0x0p+0
    call 0
    drop))
(assert_return (invoke "run") (i64.const 0))
