;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/dead/result-of:br_on_non_null"
;;! severity = "invalid-dead-code"
;;! summary = "wabt has a wrong operand stack after br_on_non_null, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept", wabt = "accept" }
;;! note = "Instr_ok/br_on_non_null leaves the label's other values on the stack, in dead code too. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: expression has type i32 but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: end[1] expected type funcref, found br_on_non_null of type i32 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null func), found i32 (at offset 0x1c, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x1c)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "after:br_on_non_null"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-label-type-br_on_non_null-dead-1e2dc397",
;;!   "accept invalid-label-type-br_on_non_null-dead-29272f5b",
;;! ]
(assert_invalid
  (module
    (func (result i32 funcref)
      unreachable
      br_on_non_null 0))
  "type mismatch")
