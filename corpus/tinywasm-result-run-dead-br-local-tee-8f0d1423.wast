;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/dead/br+local.tee"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for br and local.tee, in dead code only."
;;! diverges = { tinywasm = "result" }
;;! note = "A branch carries its value to the end of the block, and local.tee stores that. It probably shares its cause with run/live/if+local.tee. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br", "run:local.tee", "code:dead"] },
;;!   { verdict = "result", needs = ["run:br", "run:local.tee"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local i64)
    i64.const 1
    local.set 0
    block (result i64)
      i64.const 0
      br 0
      local.get 0
    end
    local.tee 0))
(assert_return (invoke "run") (i64.const 0))
