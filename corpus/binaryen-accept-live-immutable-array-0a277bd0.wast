;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/immutable-array"
;;! diverges = { binaryen = "accept" }
;;! rule = "immutable-array"
;;! note = "Instr_ok/array.fill needs a mutable element type, even if the operand is null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: array.fill index 0 does not reference a mutable array definition, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: destination array is not mutable" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: array.init: Array type #0 is immutable @+35" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.fill: the elements of type 0 are immutable (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid array modification: array is immutable (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid array modification: array is immutable (at offset 0x23)" }
(assert_invalid
  (module
    (type (array i32))
    (func (param i32)
      ref.null none
      i32.const 0
      local.get 0
      i32.const 0
      array.fill 0))
  "immutable array")
