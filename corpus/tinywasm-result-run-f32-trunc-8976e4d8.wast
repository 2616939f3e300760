;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/f32.trunc"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for f32.trunc."
;;! diverges = { tinywasm = "result" }
;;! note = "An operator that is given a signalling NaN returns an arithmetic one, whose quiet bit is set. The other roundings do the same. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "2143289344" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "2139095040" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "2143289344" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "2143289344" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "2143289344" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:f32.trunc"] },
;;!   { verdict = "result", needs = ["run:f32.ceil"] },
;;!   { verdict = "result", needs = ["run:f32.floor"] },
;;!   { verdict = "result", needs = ["run:f64.ceil"] },
;;!   { verdict = "result", needs = ["run:f64.floor"] },
;;!   { verdict = "result", needs = ["run:f64.trunc"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    f32.const nan:0x1
    f32.trunc
    i32.reinterpret_f32
    i64.extend_i32_u
    i64.const -2151677952
    i64.and))
(assert_return (invoke "run") (i64.const 2143289344))
