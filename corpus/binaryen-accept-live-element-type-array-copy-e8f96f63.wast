;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/element-type:array.copy"
;;! diverges = { binaryen = "accept" }
;;! rule = "element-type"
;;! note = "Instr_ok/array.copy needs the source's element type to match the destination's, even if an operand is null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: array.copy src index 1 does not reference a subtype of dst index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 43: incompatible element types" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: array.copy: source array's #1 element type is not a subtype of destination array's #0 element type @+43" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.copy: the elements do not fit their destination: expected i32, found i64 (at offset 0x2b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "array types do not match: expected i32, found i64 (at offset 0x2b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "array types do not match: expected i32, found i64 (at offset 0x2b)" }
(assert_invalid
  (module
    (type (array (mut i32)))
    (type (array i64))
    (func (param (ref null 0) i32 nullref)
      local.get 0
      local.get 1
      local.get 2
      local.get 1
      local.get 0
      array.copy 0 1))
  "type mismatch")
