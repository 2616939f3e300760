;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/results-narrowed"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.cast leaves the type that is written, not one narrowed by its operand. So do select, br_if and the br_on instructions. The record covers those and array.get. (Model-labelled.)"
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
;;!   { verdict = "accept", needs = ["after:array.get"] },
;;!   { verdict = "accept", needs = ["after:br_if"] },
;;!   { verdict = "accept", needs = ["after:select"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "relation:heap-types"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref any)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref struct)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "relation:heap-types", "found:defined"] },
;;!   { verdict = "accept", needs = ["at:br_on_cast_fail", "relation:defined-types"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "found:(ref null noextern)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref null any)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref func)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "found:(ref null extern)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref null noextern)"] },
;;!   { verdict = "accept", needs = ["at:br_on_cast_fail", "found:defined"], all-probes = true },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-cast-type-br_on_cast-125db8e8",
;;!   "accept invalid-cast-type-br_on_cast-5808ffe6",
;;!   "accept invalid-cast-type-br_on_cast-7ef2ab88",
;;!   "accept invalid-cast-type-br_on_cast-dead-0742d085",
;;!   "accept invalid-cast-type-br_on_cast-dead-5e2a1e4d",
;;!   "accept invalid-cast-type-br_on_cast-dead-8065d39d",
;;!   "accept invalid-packed-access-array.get-0dc26194",
;;!   "accept invalid-packed-access-array.get-dc3049e8",
;;!   "accept invalid-packed-access-array.get-dead-09f0e988",
;;!   "accept invalid-packed-access-array.get-dead-6188bfda",
;;!   "accept invalid-stack-surplus-select-dead-5e9f69ab",
;;!   "accept invalid-type-mismatch-array.get-dead-04ef9c2a",
;;!   "accept invalid-type-mismatch-br_if-8e8bb88f",
;;!   "accept invalid-type-mismatch-br_if-dead-a5804e1b",
;;!   "accept invalid-type-mismatch-br_if-dead-a584e93a",
;;!   "accept invalid-type-mismatch-br_if-dead-bbdc491b",
;;!   "accept invalid-type-mismatch-br_if-f1221692",
;;!   "accept invalid-type-mismatch-br_on_null-dead-f10cd577",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-5318a909",
;;!   "accept invalid-type-mismatch-ref.cast-dead-30d029d0",
;;!   "accept invalid-type-mismatch-ref.cast-dead-38a032d0",
;;!   "accept invalid-type-mismatch-select-90f5b209",
;;!   "accept invalid-type-mismatch-select-dead-39fd1921",
;;!   "accept invalid-type-mismatch-select-dead-7e1015a7",
;;!   "accept invalid-type-mismatch-select-dead-af0e2826",
;;!   "accept invalid-type-mismatch-select-dead-d9c026ef",
;;!   "accept invalid-type-mismatch-select-dead-e1ea1b52",
;;!   "accept invalid-type-mismatch-select-f45f8475",
;;!   "accept malformed-type-code-ref.cast-0f22d606",
;;!   "accept malformed-type-code-ref.cast-3b1a0ec0",
;;!   "accept malformed-type-code-ref.cast-dead-29d6bb01",
;;!   "accept malformed-type-code-ref.cast-dead-b075fd27",
;;!   "accept malformed-type-code-select-dead-6ac546fe",
;;!   "accept malformed-type-code-select-f74ba156",
;;! ]
(assert_invalid
  (module
    (func (param nullref) (result nullref)
      local.get 0
      ref.cast (ref any)))
  "type mismatch")
