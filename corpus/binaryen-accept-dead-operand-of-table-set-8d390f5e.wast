;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:table.set"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for table.set, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: type mismatch: expression has type i32 but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: table.set[1] expected type funcref, found i32.eqz of type i32 @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000021: error: type mismatch in table.set, expected [i32, funcref] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "table.set: type mismatch: expected (ref null func), found i32 (at offset 0x1f, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x1f)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:table.set", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-table.set-dead-767bb8ed",
;;! ]
(assert_invalid
  (module
    (table 0 funcref)
    (func
      unreachable
      i32.eqz
      table.set 0))
  "type mismatch")
