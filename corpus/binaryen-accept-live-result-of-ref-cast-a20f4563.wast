;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:ref.cast"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.null leaves (ref null ht) for the heap type that is written, not for the bottom of its hierarchy. It probably shares its cause with result-of:ref.null. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref any) is not a (ref null struct), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: type mismatch: expression has type (ref any) but expected structref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected structref, got (ref any)) @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null struct), found (ref any) (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected structref, found (ref any) (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected structref, found (ref any) (at offset 0x1d)" }
(assert_invalid
  (module
    (func (result structref)
      ref.null any
      ref.cast (ref any)))
  "type mismatch")
