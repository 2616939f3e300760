;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/f64.div+local.tee"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for f64.div and local.tee."
;;! diverges = { tinywasm = "result" }
;;! note = "The result is that of the two operands in the other order. The second operand has just been copied from one local to another. The cases of operators that are not commutative probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "-9223372036854775808" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "-4503599627370496" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "-9223372036854775808" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "-9223372036854775808" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "-9223372036854775808" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:f64.div", "run:local.tee"] },
;;!   { verdict = "result", needs = ["run:f64.add", "run:local.tee"] },
;;!   { verdict = "result", needs = ["run:i64x2.mul", "run:local.tee"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local f64 f64)
    f64.const 0x0p+0
    f64.const -0x1.2aa442d75ee2p-70
    local.tee 0
    local.tee 1
    f64.div
    local.tee 0
    i64.reinterpret_f64))
(assert_return (invoke "run") (i64.const -9223372036854775808))
