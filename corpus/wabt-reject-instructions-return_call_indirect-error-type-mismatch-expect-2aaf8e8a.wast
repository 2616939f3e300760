;;! format = 1
;;! features = "wasm1,tail-call,memory64"
;;! status = "confirmed"
;;! signature = "wabt/reject/instructions:return_call_indirect/error-type-mismatch-expected-but-got"
;;! diverges = { wabt = "reject" }
;;! note = "Instr_ok/call_indirect and Instr_ok/return_call_indirect take a table of any subtype of funcref. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2744"
;;! upstream-state = "fixed in main"
;;! generator = "smith"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000026: error: type mismatch in return_call_indirect, expected [i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:return_call_indirect", "value:limits=4"], all-probes = true },
;;! ]
(module definition
  (type (func))
  (type (func (param i64)))
  (table i64 0 funcref)
  (func (type 1) (param i64)
    local.get 0
    return_call_indirect (type 0)))
