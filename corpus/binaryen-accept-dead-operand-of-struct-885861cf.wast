;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:struct"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for struct.new and struct.set, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 33: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: struct.new[1] expected type i32, found local.get of type i64 @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.new: type mismatch: expected i32, found i64 (at offset 0x21, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:struct.new", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:struct.set", "place:dead"] },
;;!   { verdict = "accept", needs = ["place:dead", "after:struct.new"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-struct.new-dead-862288c6",
;;!   "accept invalid-type-mismatch-struct.new-dead-c9a5c1e2",
;;!   "accept invalid-type-mismatch-struct.set-dead-df79015f",
;;! ]
(assert_invalid
  (module
    (type (struct (field i32) (field i32)))
    (func (param i64)
      unreachable
      local.get 0
      struct.new 0))
  "type mismatch")
