;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/non-null:exn"
;;! diverges = { wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.as_non_null leaves (ref ht) for the operand's own heap type, as Instr_ok/br_on_null does. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2818"
;;! upstream-state = "reported"
;;! generator = "dead-code"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] function body type must match, if function returns, on (ref.as_non_null (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref exnref) is not a (ref null func), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: expression has type (ref exn) but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected funcref, got (ref exn)) @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null func), found (ref exn) (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found (ref exn) (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found (ref exn) (at offset 0x1c)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:ref.as_non_null"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-1bdfb99f",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-5318a909",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-6d7b189f",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-d884be33",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-f540d008",
;;! ]
(assert_invalid
  (module
    (func (param exnref) (result funcref)
      local.get 0
      ref.as_non_null))
  "type mismatch")
