;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/live/br_on_non_null+local.tee"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result, in live code with `br_on_non_null` and `local.tee`."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "The branch keeps only the reference, and leaves the 1 below the block as it is. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1552382904
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br_on_non_null", "run:ref.func"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    (local funcref)
    ref.func 0
    local.tee 0
    i64.const 1
    block (result funcref)
      ref.null func
      local.get 0
      br_on_non_null 0
    end
    drop
    br 0))
(assert_return (invoke "run") (i64.const 1))
