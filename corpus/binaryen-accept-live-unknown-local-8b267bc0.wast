;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/unknown-local"
;;! diverges = { binaryen = "accept" }
;;! rule = "unknown-local"
;;! note = "Instr_ok/local.get needs a local that is defined. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: attempt to use unknown local 2, the number of locals is 2, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 36: local.get index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid local index: 2 @+37" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000026: error: local variable out of range (max 2)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.get: unknown local 2 (at offset 0x24, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown local 2: local index out of bounds (at offset 0x24)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown local 2: local index out of bounds (at offset 0x24)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-local", "at:local.get"] },
;;!   { verdict = "accept", needs = ["rule:unknown-local", "at:local.tee"] },
;;!   { verdict = "accept", needs = ["rule:unknown-local", "at:local.set"] },
;;! ]
(assert_invalid
  (module
    (func (param i32)
      (local i32)
      block (result i32)
        unreachable
      end
      i32.const 0
      if (param i32)
        unreachable
      else
        local.get 2
        unreachable
      end))
  "unknown local")
