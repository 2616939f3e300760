;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/reject/instructions:try_table/error-signature-doesn-t-match-target-expected-got"
;;! diverges = { wabt = "reject" }
;;! note = "Catch_ok needs the tag's parameters to match the label's types, not to equal them. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000002c: error: catch signature doesn't match target: expected [(ref 0)], got [funcref]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:try_table"], message = "error-signature-doesn-match-target-expected-got" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-catch-type-try_table-563bdd9c",
;;!   "reject valid-catch-type-try_table-a71c3dfc",
;;!   "reject valid-catch-type-try_table-dead-792878bc",
;;!   "reject valid-catch-type-try_table-dead-c0d4221b",
;;! ]
(module
  (type (func))
  (type (func (param (ref 0))))
  (type (func (result funcref)))
  (tag (type 1) (param (ref 0)))
  (func (type 2) (result funcref)
    unreachable
    try_table (type 0) (catch 0 0)
    end))
