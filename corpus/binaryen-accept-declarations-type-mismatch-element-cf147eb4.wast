;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/type-mismatch:element"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Elem_ok needs each item to have the segment's type, in a declarative segment too. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 17: Element section's 0th element's init_expr opcode of type I32 doesn't match element's type RefNull" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 16: type mismatch: expression has type i32 but expected nullexternref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "type error in constant expression[0] (expected nullexternref, got i32) @+15" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null noextern), found i32 (at offset 0x10)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullexternref, found i32 (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullexternref, found i32 (at offset 0x10)" }
(assert_invalid
  (module
    (elem declare nullexternref (i32.const 0)))
  "type mismatch")
