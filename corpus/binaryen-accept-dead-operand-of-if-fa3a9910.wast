;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:if"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for if, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: if[1] expected type i32, found local.get of type i64 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000020: error: type mismatch in if, expected [i64, i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "if: type mismatch: expected i32, found i64 (at offset 0x1e, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:if", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_on_null-dead-ab9dde93",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-d884be33",
;;! ]
(assert_invalid
  (module
    (func (param i64 i32)
      unreachable
      local.get 0
      local.get 1
      if (param i64 i32)
        unreachable
      else
        unreachable
      end))
  "type mismatch")
