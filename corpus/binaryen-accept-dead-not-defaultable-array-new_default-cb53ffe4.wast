;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/not-defaultable:array.new_default"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule not-defaultable for array.new_default, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "not-defaultable"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: array must be defaultable" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: array.new_default: array type 0 has non-defaultable element type (ref func) @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_default: the elements of type 0 have no default value (at offset 0x1c, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid `array.new_default`: (ref func) field is not defaultable (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid `array.new_default`: (ref func) field is not defaultable (at offset 0x1c)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:not-defaultable", "at:array.new_default", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (type (array (ref func)))
    (func
      unreachable
      array.new_default 0))
  "type mismatch")
