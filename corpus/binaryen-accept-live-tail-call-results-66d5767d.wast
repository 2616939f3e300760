;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/tail-call-results"
;;! diverges = { binaryen = "accept" }
;;! rule = "tail-call-results"
;;! note = "Instr_ok/return_call_ref needs the results of the type that it names to match the function's, even if the operand is null. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: tail call indirect function with return count 0_s, but the caller's signature has 1 return values, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: type mismatch: expected 1 values, got 0 values" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: return_call_ref: tail call return types mismatch @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "return_call_ref: the callee's results do not match the caller's (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: current function requires result type [i32] but callee returns [] (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: current function requires result type [i32] but callee returns [] (at offset 0x1d)" }
(assert_invalid
  (module
    (type (func))
    (type (func (result i32)))
    (func (type 1) (result i32)
      ref.null nofunc
      return_call_ref 0))
  "type mismatch")
