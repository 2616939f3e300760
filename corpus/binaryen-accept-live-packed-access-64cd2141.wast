;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/packed-access"
;;! diverges = { binaryen = "accept" }
;;! rule = "packed-access"
;;! note = "Instr_ok/struct.get has a sign exactly if the field is packed. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 7: struct.get_u applied to wrong type of struct -- expected: i8 or i16, found I32, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: must not specify signedness for unpacked field type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: struct.get_u: Field 0 of type 0 has non-packed type i32. Use struct.get instead. @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.get_u: the wrong kind of get for a field of i32 (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "cannot use struct.get_u with non-packed storage types (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "cannot use struct.get_u with non-packed storage types (at offset 0x1f)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:packed-access"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (type (struct (field i32)))
    (func (param (ref 0))
      local.get 0
      struct.get_u 0 0
      unreachable))
  "type mismatch")
