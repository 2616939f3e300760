;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/constant-instruction"
;;! diverges = { binaryen = "accept" }
;;! rule = "constant-instruction"
;;! note = "Elem_ok needs each item to be a constant expression, in a declarative segment too. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: unknown init_expr opcode 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: unrecognized opcode: 0 0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "opcode unreachable is not allowed in constant expressions @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000000f: error: invalid initializer: instruction not valid in initializer expression: unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unreachable: not allowed in a constant expression (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "constant expression required: non-constant operator: visit_unreachable (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "constant expression required: non-constant operator: visit_unreachable (at offset 0xe)" }
(assert_invalid
  (module
    (elem declare funcref (unreachable)))
  "constant expression required")
