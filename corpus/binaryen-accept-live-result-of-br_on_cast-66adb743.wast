;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:br_on_cast"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_cast leaves rt_1 less rt_2, from the types that are written and not from the operand's. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref any) is not a (ref null struct), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 34: type mismatch: expression has type (ref any) but expected structref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected structref, got (ref any)) @+34" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null struct), found (ref any) (at offset 0x22, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected structref, found (ref any) (at offset 0x22)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected structref, found (ref any) (at offset 0x22)" }
(assert_invalid
  (module
    (func (param (ref struct)) (result structref)
      local.get 0
      br_on_cast 0 (ref any) (ref struct)))
  "type mismatch")
