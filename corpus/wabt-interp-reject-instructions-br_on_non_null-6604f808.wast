;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/instructions:br_on_non_null"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its use of br_on_non_null, with the type exn, in live code too."
;;! nearest = """
;;! - br_on_non_null 0
;;! + unreachable
;;! + unreachable
;;! """
;;! family = "wabt"
;;! diverges = { wabt = "reject", wabt-interp = "reject" }
;;! note = "Instr_ok/br_on_non_null gives the label (ref exn), which matches exnref. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001d: error: type mismatch in br_on_non_null, expected [exnref] but got [(ref 0)]" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-validate: module.wasm:000001d: error: type mismatch in br_on_non_null, expected [exnref] but got [(ref 0)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "type:exn"], message = "wasm-validate-error-type-mismatch-expected-but-got" },
;;! ]
(module
  (func (param exnref) (result exnref)
    local.get 0
    br_on_non_null 0
    unreachable))
