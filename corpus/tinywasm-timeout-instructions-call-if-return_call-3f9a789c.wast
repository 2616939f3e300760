;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,tail-call"
;;! status = "confirmed"
;;! signature = "tinywasm/timeout/instructions:call+if+return_call"
;;! severity = "crash"
;;! summary = "tinywasm hangs on a module that has call, if and return_call."
;;! diverges = { tinywasm = "timeout" }
;;! note = "The local of type funcref starts as null, so the tail call is never made. It probably shares its cause with run/live/ref.is_null. (Model-labelled.)"
;;! generator = "smith"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "timeout" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:call", "instruction:if", "instruction:return_call"] },
;;! ]
(module
  (type (func))
  (type (func (param i32) (result f32 i32)))
  (type (func (result i64)))
  (export "run" (func 1))
  (func (type 1) (param i32) (result f32 i32)
    (local funcref)
    local.get 1
    ref.is_null
    if (type 0)
    else
      i32.const 0
      return_call 0
    end
    f32.const 0x0p+0
    i32.const 0)
  (func (type 2) (result i64)
    i32.const 0
    call 0
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
