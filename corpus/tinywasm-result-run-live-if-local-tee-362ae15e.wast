;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/live/if+local.tee"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result, in live code with `if`."
;;! diverges = { tinywasm = "result" }
;;! note = "The first arm gives 1, and local.tee passes that on. It probably shares its cause with run/live/loop: both have a label between local.get and local.tee. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "1" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:if", "run:local.tee"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local i64)
    i32.const 1
    if (result i64)
      i64.const 1
    else
      local.get 0
    end
    local.tee 0))
(assert_return (invoke "run") (i64.const 1))
