;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/i64.shl"
;;! severity = "wrong-result"
;;! summary = "tinywasm computes i64.shl of 1 and 0 as 0. It should be 1."
;;! diverges = { tinywasm = "result" }
;;! note = "The result is that of the two operands in the other order. The second operand has just been copied from one local to another. The cases of operators that are not commutative probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "1" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:i64.shl"] },
;;!   { verdict = "result", needs = ["run:i64.shr_s"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local i64 i64)
    i64.const 1
    i64.const 0
    i32.const 0
    drop
    local.set 0
    local.get 0
    local.set 1
    local.get 1
    i64.shl
    local.set 0
    local.get 0))
(assert_return (invoke "run") (i64.const 1))
