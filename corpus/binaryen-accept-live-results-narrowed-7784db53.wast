;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/results-narrowed"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.cast leaves the type that is written, not one narrowed by its operand. So do select, br_if and the br_on instructions. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref any) is not a (ref null none), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: type mismatch: expression has type (ref any) but expected nullref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected nullref, got (ref any)) @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null none), found (ref any) (at offset 0x1e, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullref, found (ref any) (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullref, found (ref any) (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:ref.cast"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-cast-type-br_on_cast-125db8e8",
;;!   "accept invalid-cast-type-br_on_cast-5808ffe6",
;;!   "accept invalid-cast-type-br_on_cast-7ef2ab88",
;;!   "accept invalid-cast-type-br_on_cast-dead-0742d085",
;;!   "accept invalid-cast-type-br_on_cast-dead-5e2a1e4d",
;;!   "accept invalid-cast-type-br_on_cast-dead-8065d39d",
;;!   "accept invalid-type-mismatch-ref.cast-dead-30d029d0",
;;!   "accept invalid-type-mismatch-ref.cast-dead-38a032d0",
;;!   "accept malformed-type-code-ref.cast-0f22d606",
;;!   "accept malformed-type-code-ref.cast-3b1a0ec0",
;;!   "accept malformed-type-code-ref.cast-dead-29d6bb01",
;;!   "accept malformed-type-code-ref.cast-dead-b075fd27",
;;! ]
(assert_invalid
  (module
    (func (param nullref) (result nullref)
      local.get 0
      ref.cast (ref any)))
  "type mismatch")
