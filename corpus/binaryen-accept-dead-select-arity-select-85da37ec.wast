;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/select-arity:select"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule select-arity for select, in dead code only."
;;! diverges = { binaryen = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "select-arity"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 4: select invalid result arity for, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 24: bad number of results" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: Invalid number of types. Select accepts exactly one type @+25" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001a: error: type mismatch at end of function, expected [] but got [any]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "select: 0 types instead of one (at offset 0x18, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid result arity (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid result arity (at offset 0x18)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:select-arity", "at:select", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      select (result)))
  "invalid result arity")
