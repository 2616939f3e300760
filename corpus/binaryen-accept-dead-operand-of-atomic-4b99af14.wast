;;! format = 1
;;! features = "wasm1,threads"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:atomic"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for i32.atomic.rmw8.add_u, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: i32.atomic.rmw8.add_u[1] expected type i32, found local.get of type i64 @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000024: error: type mismatch in i32.atomic.rmw8.add_u, expected [i32, i32] but got [i64] -:0000024: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.atomic.rmw8.add_u: type mismatch: expected i32, found i64 (at offset 0x20, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x20)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:i32.atomic.rmw8.add_u", "place:dead"] },
;;!   { verdict = "accept", needs = ["place:dead", "after:i32.atomic.rmw8.add_u"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-i32.atomic.rmw8.add_u-dead-fc840be2",
;;! ]
(assert_invalid
  (module
    (memory 0)
    (func (param i64)
      unreachable
      local.get 0
      i32.atomic.rmw8.add_u))
  "type mismatch")
