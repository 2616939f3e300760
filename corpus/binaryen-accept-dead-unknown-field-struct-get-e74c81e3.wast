;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/unknown-field:struct.get"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule unknown-field for struct.get, in dead code only."
;;! diverges = { binaryen = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "unknown-field"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 6: struct.get field immediate 0 is out of bounds, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: field index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid field index: 0 @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.get: unknown field 0 (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-field", "at:struct.get", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (type (struct))
    (func
      unreachable
      struct.get 0 0))
  "unknown field")
