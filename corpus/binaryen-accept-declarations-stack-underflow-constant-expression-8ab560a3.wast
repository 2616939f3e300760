;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/stack-underflow:constant-expression"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule stack-underflow for the element section."
;;! diverges = { binaryen = "accept", wabt = "crash" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "stack-underflow"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: unknown init_expr opcode 11" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "expected 1 elements on the stack for constant expression, found 0 @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "crash", message = "signal: 11 (SIGSEGV)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null func), found nothing (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref but nothing on stack (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref but nothing on stack (at offset 0xe)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:stack-underflow", "at:end@element"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:end@element"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-stack-underflow-6b30922f",
;;!   "accept invalid-type-mismatch-4d30426d",
;;!   "accept invalid-type-mismatch-global.get-af1e9f75",
;;! ]
(assert_invalid
  (module
    (elem declare funcref (item )))
  "type mismatch")
