;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/stack-surplus:else"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule stack-surplus for else, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "stack-surplus"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: unused values not explicitly dropped by end of block" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: expected 0 elements on the stack for fallthru, found 1 @+27" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001c: error: type mismatch at end of `if true` branch, expected [] but got [i32] -:000001b: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "else: more values than the block's results: found i32 (at offset 0x1b, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: values remaining on stack at end of block (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: values remaining on stack at end of block (at offset 0x1b)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:stack-surplus", "at:else", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (func (param i32)
      unreachable
      if (param i32)
      else
      end))
  "type mismatch")
