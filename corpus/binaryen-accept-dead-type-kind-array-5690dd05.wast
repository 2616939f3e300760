;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/type-kind:array"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not check the rule type-kind for array.copy, array.init_data and array.new_default, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-kind"
;;! generator = "dead-code"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 24: not an array type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid array index: 0 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_default: type 0 is not an array type (at offset 0x18, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "expected array type at index 0, found (func) (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "expected array type at index 0, found (func) (at offset 0x18)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new_default", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      array.new_default 0))
  "type mismatch")
