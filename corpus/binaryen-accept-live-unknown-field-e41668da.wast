;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/unknown-field"
;;! diverges = { binaryen = "accept" }
;;! rule = "unknown-field"
;;! note = "Instr_ok/struct.get needs a field that is defined, even if the operand is null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 7: struct.get field immediate 0 is out of bounds, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: field index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid field index: 0 @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.get: unknown field 0 (at offset 0x1b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1b)" }
(assert_invalid
  (module
    (type (struct))
    (func
      ref.null none
      struct.get 0 0))
  "unknown field")
