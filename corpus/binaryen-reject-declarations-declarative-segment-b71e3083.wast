;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/reject/declarations/declarative-segment"
;;! diverges = { binaryen = "reject" }
;;! note = "Module_ok gives every element segment an index, a declarative one too. The record also covers an invalid module that passes because the later indices shift. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] table.init source must have right type for dest, on (table.init $0 $1 (unreachable) (unreachable) (unreachable) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:table.init", "value:segment=3"], message = "wasm-validator-error-source-must-have-right-type-for-dest" },
;;!   { verdict = "reject", needs = ["instruction:table.init", "value:form=64"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:element-type", "at:table.init"] },
;;!   { verdict = "accept", needs = ["rule:element-type", "at:array.new_elem", "relation:heap-types", "found:(ref func)"] },
;;! ]
(module definition
  (table 0 funcref)
  (elem declare func)
  (elem externref)
  (func
    unreachable
    table.init 0))
