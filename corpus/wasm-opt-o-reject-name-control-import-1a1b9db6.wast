;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/name:control@import"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module that has a control character in a name of the import section."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). The name does not matter: it shares its cause with declarations:function-indices. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["name:control@import", "section:element", "section:import"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;! ]
(module definition
  (import "q" "\u{4}" (table 0 (ref func)))
  (elem (i32.const 0) func))
