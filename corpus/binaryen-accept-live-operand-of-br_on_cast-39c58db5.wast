;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:br_on_cast"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "The Instr_ok rules of the br_on instructions take the label's other values t* as operands, which must match. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null array) but branch target expects a value of (ref array) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 36: type mismatch: expression has type arrayref but expected (ref array)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref array), got arrayref) @+36" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: type mismatch: expected (ref array), found (ref null array) (at offset 0x24, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref array), found arrayref (at offset 0x24)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref array), found arrayref (at offset 0x24)" }
(assert_invalid
  (module
    (func (param arrayref i32 funcref) (result (ref array) i32 funcref)
      local.get 0
      local.get 1
      local.get 2
      br_on_cast 0 funcref (ref func)))
  "type mismatch")
