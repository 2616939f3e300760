;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "binaryen/reject/declarations/function-indices"
;;! diverges = { binaryen = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). (Model-labelled.)"
;;! generator = "tree"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element segment type must be a subtype of the table type, on elem" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["name:empty@import", "constant:i32.const", "section:element", "section:import", "type:func", "type:non-null", "value:kind=1", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:i32.const", "constant:ref.func", "section:code", "section:element", "section:function", "section:table", "section:type", "type:func", "type:non-null", "value:form=64"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:i64.const", "constant:ref.func", "section:code", "section:element", "section:function", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:limits=4"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["name:empty@import", "constant:global.get", "constant:ref.func", "section:code", "section:element", "section:function", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:kind=3", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:i32.const", "constant:ref.func", "section:element", "section:global", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["name:empty@import", "constant:global.get", "constant:ref.func", "section:element", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:kind=3", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:ref.func", "section:code", "section:element", "section:function", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:kind=3", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["name:empty@import", "constant:i64.const", "constant:ref.func", "section:element", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:limits=4", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["instruction:table.init", "value:kind=1"], message = "wasm-validator-error-source-must-have-right-type-for-dest" },
;;!   { verdict = "reject", needs = ["name:non-ascii@import", "section:element", "section:import"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:i32.const", "constant:ref.func", "section:element", "section:global", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:ref.func", "section:element", "section:import", "section:table", "section:type", "type:func", "type:i64", "type:non-null", "value:form=64", "value:kind=3", "value:limits=4"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:i64.const", "constant:ref.func", "section:element", "section:import", "section:table", "section:type", "type:func", "type:non-null", "value:form=64", "value:limits=4", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["constant:global.get", "constant:i64.const", "constant:ref.func", "section:code", "section:element", "section:function", "section:global", "section:table", "section:type", "type:func", "type:i64", "type:non-null", "value:form=64", "value:limits=4", "value:segment=2"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;!   { verdict = "reject", needs = ["name:empty@import", "constant:i64.const", "section:element", "section:import", "type:func", "type:non-null", "value:kind=1", "value:limits=4"], message = "wasm-validator-error-module-unexpected-false-element-segment-type-must" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-element-type-22834966",
;;! ]
(module definition
  (import "" "" (table 0 (ref func)))
  (elem (table 0) (i32.const 0) func))
