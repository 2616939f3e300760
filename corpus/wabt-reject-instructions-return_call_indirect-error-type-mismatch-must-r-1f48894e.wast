;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,tail-call,function-references"
;;! status = "confirmed"
;;! signature = "wabt/reject/instructions:return_call_indirect/error-type-mismatch-must-reference-table"
;;! diverges = { wabt = "reject" }
;;! note = "Instr_ok/call_indirect and Instr_ok/return_call_indirect take a table of any subtype of funcref. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2780"
;;! upstream-state = "fixed in main"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000022: error: type mismatch: return_call_indirect must reference table of funcref type" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:return_call_indirect"], message = "error-type-mismatch-must-reference-table" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-call-table-return_call_indirect-39e10b23",
;;!   "reject valid-call-table-return_call_indirect-dead-e7b7118b",
;;! ]
(module definition
  (table 0 (ref null 0))
  (func
    unreachable
    return_call_indirect))
