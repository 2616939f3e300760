;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:typed-select"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/select-expl leaves the type that is written. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null func) is not a (ref null nofunc), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: type mismatch: expression has type funcref but expected nullfuncref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected nullfuncref, got funcref) @+35" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null nofunc), found (ref null func) (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullfuncref, found funcref (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullfuncref, found funcref (at offset 0x23)" }
(assert_invalid
  (module
    (func (param nullfuncref i32) (result nullfuncref)
      local.get 0
      local.get 0
      local.get 1
      select (result funcref)))
  "type mismatch")
