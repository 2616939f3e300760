;;! format = 1
;;! features = "wasm1,wide-arithmetic"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/br+i64.sub128"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for br and i64.sub128."
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "i64.sub128 gives the low and then the high half of the difference, and the high half is 1. It probably shares its cause with the refusals of wide arithmetic. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "1" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:br", "run:i64.sub128"] },
;;!   { verdict = "result", needs = ["run:br", "run:i64.add128"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    i64.const 1
    i64.const 0
    i64.const 0
    i64.sub128
    br 0))
(assert_return (invoke "run") (i64.const 1))
