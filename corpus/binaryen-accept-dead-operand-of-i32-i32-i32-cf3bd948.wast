;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:[i32,i32]->[i32]"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for i32.eq, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: i32.eq[1] expected type i32, found local.get of type i64 @+25" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001c: error: type mismatch in i32.eq, expected [i32, i32] but got [i64] -:000001c: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.eq: type mismatch: expected i32, found i64 (at offset 0x1b, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1b)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:i32.eq", "place:dead"] },
;;!   { verdict = "accept", needs = ["place:dead", "after:i32.eq"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-i32.eq-dead-f7237808",
;;! ]
(assert_invalid
  (module
    (func (param i64)
      unreachable
      local.get 0
      i32.eq))
  "type mismatch")
