;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/immutable-field"
;;! diverges = { binaryen = "accept" }
;;! rule = "immutable-field"
;;! note = "Instr_ok/struct.set needs a mutable field, even if the operand is null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: struct.set structref to type (ref null any) expected (ref null <struct:0>), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: field is not mutable" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: struct.set: Field 0 of type 0 is immutable. @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.set: field 0 of type 0 is immutable (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid struct modification: struct field is immutable (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid struct modification: struct field is immutable (at offset 0x20)" }
(assert_invalid
  (module
    (type (struct (field i32)))
    (func (param i32)
      ref.null any
      local.get 0
      struct.set 0 0))
  "immutable field")
