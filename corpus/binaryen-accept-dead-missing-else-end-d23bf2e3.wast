;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/missing-else:end"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule missing-else for end, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "missing-else"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: the parameters to an if without an else must be compatible with the if's result type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: start-arity and end-arity of one-armed if must match @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001c: error: type mismatch in `if false` branch, expected [i32] but got [] -:000001a: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: the if has no else, and its parameters do not match its results (at offset 0x1b, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1b)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:missing-else", "at:end", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      if (result i32)
        unreachable
      end))
  "type mismatch")
