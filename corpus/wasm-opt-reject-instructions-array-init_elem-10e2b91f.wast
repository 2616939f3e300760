;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/instructions:array.init_elem"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its use of array.init_elem, in live code too."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). It probably shares its cause with function-indices. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 3829621036
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: element segment type must be a subtype of array element type on array.init_elem (at 0:38)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: element segment type must be a subtype of array element type on array.init_elem (at 0:38)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:array.init_elem"], message = "parse-exception-element-segment-type-must-subtype" },
;;! ]
(module definition
  (type (array (mut (ref func))))
  (elem func)
  (func
    unreachable
    array.init_elem 0 0))
