;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/br_if+local.tee"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for br_if and local.tee."
;;! diverges = { tinywasm = "result" }
;;! note = "A branch carries its value to the end of the block, and local.tee stores that. It probably shares its cause with run/live/if+local.tee. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1068827891" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1068827891" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1068827891" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "1068827891" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br_if", "run:local.tee"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local f32)
    block (result f32)
      f32.const 0x1.6a09e6p+0
      i32.const 1
      br_if 0
      drop
      local.get 0
    end
    local.tee 0
    i32.reinterpret_f32
    i64.extend_i32_u))
(assert_return (invoke "run") (i64.const 1068827891))
