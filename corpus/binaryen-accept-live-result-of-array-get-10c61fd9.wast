;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:array.get"
;;! severity = "invalid-live-code"
;;! summary = "binaryen has a wrong operand stack after array.get, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "An instruction leaves the type that it names or its label has, not one narrowed by its operand. It probably shares its cause with results-narrowed. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null any) is not a (ref null none), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 36: type mismatch: expression has type anyref but expected nullref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected nullref, got anyref) @+36" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null none), found (ref null any) (at offset 0x24, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullref, found anyref (at offset 0x24)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullref, found anyref (at offset 0x24)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:array.get"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-packed-access-array.get-0dc26194",
;;!   "accept invalid-packed-access-array.get-dc3049e8",
;;!   "accept invalid-packed-access-array.get-dead-09f0e988",
;;!   "accept invalid-packed-access-array.get-dead-6188bfda",
;;!   "accept invalid-type-mismatch-array.get-dead-04ef9c2a",
;;! ]
(assert_invalid
  (module
    (type (array anyref))
    (func (param nullref i32) (result nullref)
      local.get 0
      local.get 1
      array.get 0))
  "type mismatch")
