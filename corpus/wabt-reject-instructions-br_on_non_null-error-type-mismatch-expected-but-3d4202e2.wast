;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt/reject/instructions:br_on_non_null/error-type-mismatch-expected-but-got"
;;! diverges = { wabt = "reject" }
;;! note = "Instr_ok/br_on_non_null leaves t*: the reference goes to the label or is dropped. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001f: error: type mismatch in implicit return, expected [i32, i32, funcref] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "code:dead"], message = "error-type-mismatch-expected-but-got" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-stack-underflow-br_on_non_null-dead-ab58d730",
;;! ]
(module
  (func (result i32 i32 funcref)
    unreachable
    br_on_non_null 0
    drop
    drop))
