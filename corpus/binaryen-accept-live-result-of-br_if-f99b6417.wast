;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:br_if"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_if leaves the label's types t*, not the types of the operands that matched them. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref null func) expected (ref null nofunc), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: type mismatch: expression has type funcref but expected nullfuncref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: local.set[0] expected type nullfuncref, found local.get of type funcref @+25" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref null nofunc), found (ref null func) (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullfuncref, found funcref (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullfuncref, found funcref (at offset 0x1f)" }
(assert_invalid
  (module
    (func (param nullfuncref) (result funcref)
      local.get 0
      i32.const 0
      br_if 0
      local.set 0
      unreachable))
  "type mismatch")
