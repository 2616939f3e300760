;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/constant-instruction:constant-expression"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule constant-instruction for the element section."
;;! diverges = { binaryen = "accept" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "constant-instruction"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: unknown init_expr opcode 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: unrecognized opcode: 0 0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "opcode unreachable is not allowed in constant expressions @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unreachable: not allowed in a constant expression (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "constant expression required: non-constant operator: visit_unreachable (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "constant expression required: non-constant operator: visit_unreachable (at offset 0xe)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:constant-instruction", "at:unreachable@element"] },
;;! ]
(assert_invalid
  (module
    (elem declare nullfuncref (unreachable)))
  "constant expression required")
