;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/dead/operand-of:ref.eq"
;;! diverges = { binaryen = "accept", jsc = "accept", v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.eq takes two (ref null eq). An operand that dead code has pushed itself must match. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 25: type mismatch: expression has type i32 but expected eqref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.eq: type mismatch: expected (ref null eq), found i32 (at offset 0x19, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected ref but found i32 (at offset 0x19)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected ref but found i32 (at offset 0x19)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:ref.eq", "place:dead"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      i32.eqz
      ref.eq
      unreachable))
  "type mismatch")
