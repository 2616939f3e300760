;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:return_call_ref"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/call_ref and Instr_ok/return_call_ref take the parameters of the type that they name, whatever the reference is. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: argument type mismatch in call_ref, got I64, expected I32, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: return_call_ref[0] expected type i32, found i64.const of type i64 @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001e: error: type mismatch in return_call_ref, expected [i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "return_call_ref: type mismatch: expected i32, found i64 (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1c)" }
(assert_invalid
  (module
    (func (param i32)
      i64.const 0
      ref.null 0
      return_call_ref 0))
  "type mismatch")
