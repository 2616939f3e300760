;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/declarations:table"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for what it has in these sections: table."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "A table may have an initialiser, which the round trip loses. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:4:4: error: missing table initializer (table (;0;) 0 (ref func))) ^^^^^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["section:code", "section:function", "section:table", "section:type", "type:non-null", "value:form=64"], all-probes = true },
;;! ]
(module definition
  (table 0 (ref func) ref.func 0)
  (func))
