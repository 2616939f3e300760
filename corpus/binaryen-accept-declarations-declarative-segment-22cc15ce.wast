;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/declarative-segment"
;;! diverges = { binaryen = "accept" }
;;! rule = "unknown-function"
;;! note = "Elem_ok needs each item to be a valid constant expression of the segment's type, in a declarative segment too. Binaryen drops such a segment, so the record covers any fault in its items. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: Element section's 0th element's 0th index is 0 which exceeds the function index space size of 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 15: element index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "function index 0 out of bounds (0 entries) @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000000f: error: function variable out of range: 0 (max 0) -:000000f: error: type mismatch in initializer expression, expected [(ref func)] but got []" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unknown function 0 (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown function 0: func index out of bounds (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown function 0: func index out of bounds (at offset 0xe)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-function", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:constant-global", "at:global.get@element"] },
;;!   { verdict = "accept", needs = ["rule:constant-instruction", "at:unreachable@element"] },
;;!   { verdict = "accept", needs = ["rule:not-defaultable", "at:struct.new_default@element"] },
;;!   { verdict = "accept", needs = ["rule:stack-underflow", "at:end@element"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:end@element"] },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:struct.new_default@element"] },
;;!   { verdict = "accept", needs = ["rule:constant-instruction", "at:nop@element"] },
;;!   { verdict = "accept", needs = ["rule:unexpected-end", "at:element"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-constant-global-global.get-dcabb0ec",
;;!   "accept invalid-constant-global-global.get-dd45b0aa",
;;!   "accept invalid-stack-underflow-6b30922f",
;;!   "accept invalid-type-mismatch-4d30426d",
;;!   "accept invalid-type-mismatch-global.get-af1e9f75",
;;!   "accept invalid-unknown-function-0dc012dd",
;;!   "accept invalid-unknown-function-3a0145df",
;;!   "accept invalid-unknown-function-7b6c51e3",
;;!   "accept invalid-unknown-function-93ef9f17",
;;!   "accept invalid-unknown-function-c71d7a36",
;;!   "accept invalid-unknown-function-e854bbcd",
;;! ]
(assert_invalid
  (module
    (elem declare func 0))
  "unknown function")
