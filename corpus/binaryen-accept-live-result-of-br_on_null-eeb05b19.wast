;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:br_on_null"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.null leaves (ref null ht) for the heap type that is written, not for the bottom of its hierarchy. It probably shares its cause with result-of:ref.null. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref <func:0>) expected (ref null nofunc), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: expression has type (ref 0) but expected nullfuncref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: local.set[0] expected type nullfuncref, found br_on_null of type (ref 0) @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref null nofunc), found (ref 0) (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullfuncref, found (ref $type) (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullfuncref, found (ref $type) (at offset 0x1c)" }
(assert_invalid
  (module
    (func (param nullfuncref)
      ref.null 0
      br_on_null 0
      local.set 0))
  "type mismatch")
