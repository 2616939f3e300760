;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/element-type:array"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not check the rule element-type for array.copy and array.new_elem, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "element-type"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 33: element type is not a reftype" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: array.new_elem can only be used with reference-type arrays, found array type #0 instead @+33" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_elem: the elements do not fit their destination: expected i32, found (ref func) (at offset 0x21, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: array.new_elem can only create arrays with reference elements (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: array.new_elem can only create arrays with reference elements (at offset 0x21)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:element-type", "at:array.new_elem", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (type (array i32))
    (elem func)
    (func
      unreachable
      array.new_elem 0 0))
  "type mismatch")
