;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/null-operand"
;;! diverges = { binaryen = "accept" }
;;! rule = "immutable-field"
;;! note = "Instr_ok/struct.set needs a mutable field. Like the other struct, array and call_ref rules, it checks the type that it names, even if the operand is null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 9: the field 0 can't be set because it is immutable, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: field is not mutable" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: struct.set: Field 0 of type 0 is immutable. @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.set: field 0 of type 0 is immutable (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid struct modification: struct field is immutable (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid struct modification: struct field is immutable (at offset 0x1f)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:immutable-field", "at:struct.set"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:array-data", "at:array.init_data"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:immutable-array"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.fill", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.set", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:tail-call-results", "at:return_call_ref"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.copy"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.init_data"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:element-type", "at:array.copy"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:return_call_ref"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:call_ref"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:struct.set", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["after:call_ref"] },
;;!   { verdict = "accept", needs = ["rule:unknown-field", "at:struct.get"] },
;;! ]
(assert_invalid
  (module
    (type (struct (field i32)))
    (func
      ref.null none
      i32.const 0
      struct.set 0 0))
  "immutable field")
