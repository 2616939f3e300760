;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "spidermonkey/accept/dead/result-of:ref.as_non_null"
;;! diverges = { binaryen = "accept", jsc = "accept", spidermonkey = "accept", v8 = "accept", wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.as_non_null leaves (ref ht) for some heap type, and no reference matches a number. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/spec/issues/2235"
;;! upstream-state = "reported"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i32, found (ref bot) (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found heap type (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found heap type (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "after:ref.as_non_null"] },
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
    (func (result i32)
      unreachable
      ref.as_non_null))
  "type mismatch")
