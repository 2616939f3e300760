;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/instructions:ref.func"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for what it has in these sections: element, import and table, with the type func and non-null, in live code too."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). It shares its cause with declarations:function-indices. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["constant:i32.const", "constant:ref.func", "section:element", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;! ]
(module definition
  (import "m" "a" (func))
  (table 0 (ref func) ref.func 0)
  (elem (table 0) (i32.const 0) func))
