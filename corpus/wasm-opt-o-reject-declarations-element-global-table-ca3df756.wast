;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/declarations:element+global+table"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module for what it has in these sections: element, global and table."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). It probably shares its cause with function-indices. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 3370919257
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:i32.const", "constant:ref.func", "section:code", "section:element", "section:function", "section:global", "section:table", "section:type", "type:func", "type:non-null", "value:form=64"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;! ]
(module definition
  (table 0 (ref func) ref.func 0)
  (global i32 i32.const 0)
  (elem (global.get 0) func)
  (func))
