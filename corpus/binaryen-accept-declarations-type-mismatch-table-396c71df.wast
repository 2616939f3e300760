;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/type-mismatch:table"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/ref.null leaves (ref null ht) for the heap type that is written, not for the bottom of its hierarchy. It probably shares its cause with result-of:ref.null. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 19: Table init_expr opcode of type RefNull doesn't match table's type RefNull" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 18: type mismatch: expression has type anyref but expected nullref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "type error in constant expression[0] (expected nullref, got anyref) @+17" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null none), found (ref null any) (at offset 0x12)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected nullref, found anyref (at offset 0x12)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected nullref, found anyref (at offset 0x12)" }
(assert_invalid
  (module
    (table 0 nullref ref.null any))
  "type mismatch")
