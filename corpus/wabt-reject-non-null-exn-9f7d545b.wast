;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/reject/non-null:exn"
;;! diverges = { wabt = "reject" }
;;! note = "Instr_ok/ref.as_non_null leaves (ref ht) for the operand's own heap type, as Instr_ok/br_on_null does. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2818"
;;! upstream-state = "reported"
;;! generator = "dead-code"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001c: error: type mismatch in implicit return, expected [exnref] but got [(ref 0)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:ref.as_non_null", "type:exn"], message = "error-type-mismatch-expected-but-got" },
;;! ]
(module
  (func (param exnref) (result exnref)
    local.get 0
    ref.as_non_null))
