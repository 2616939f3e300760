;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "jsc/reject/instructions:ref.func/doesn-t-validate-index-isn-declared"
;;! diverges = { jsc = "reject" }
;;! note = "Module_ok counts a function as declared if a table's initialiser names it. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: ref.func index 0 isn't declared, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:ref.func", "value:form=64"], all-probes = true },
;;! ]
(module definition
  (table 0 funcref ref.func 0)
  (func
    ref.func 0
    unreachable))
