;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/instructions:array.new_elem"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module for its use of array.new_elem, in live code too."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). It shares its cause with declarations:function-indices. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] array.new_elem segment type should be a subtype of the result element type, on (array.new_elem $array.0 $0 (local.get $0) (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] array.new_elem segment type should be a subtype of the result element type, on (array.new_elem $array.0 $0 (local.get $0) (local.get $0) )" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:array.new_elem"], message = "wasm-validator-error-segment-type-should-subtype-the-result-element" },
;;! ]
(module definition
  (type (array (ref func)))
  (elem func)
  (func (param i32)
    local.get 0
    local.get 0
    array.new_elem 0 0
    unreachable))
