;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:br_on_null"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "The Instr_ok rules of the br_on instructions take the label's other values t* as operands, which must match. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null none) but branch target expects a value of (ref any) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: type mismatch: expression has type nullref but expected (ref any)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref any), got nullref) @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_null: type mismatch: expected (ref any), found (ref null none) (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref any), found nullref (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref any), found nullref (at offset 0x1d)" }
(assert_invalid
  (module
    (func (result (ref any))
      ref.null none
      ref.null func
      br_on_null 0
      unreachable))
  "type mismatch")
