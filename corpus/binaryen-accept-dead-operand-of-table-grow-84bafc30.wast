;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:table.grow"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for table.grow, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 33: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: table.grow[1] expected type i32, found local.get of type i64 @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000024: error: type mismatch in table.grow, expected [funcref, i32] but got [i64] -:0000024: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "table.grow: type mismatch: expected i32, found i64 (at offset 0x21, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:table.grow", "place:dead"] },
;;!   { verdict = "accept", needs = ["place:dead", "after:table.grow"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-table.grow-dead-1eadc19c",
;;!   "accept invalid-type-mismatch-table.grow-dead-ada02de6",
;;! ]
(assert_invalid
  (module
    (table 0 funcref)
    (func (param i64)
      unreachable
      local.get 0
      table.grow 0))
  "type mismatch")
