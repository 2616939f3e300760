;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/type-kind:constant-expression"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule type-kind for the element section."
;;! diverges = { binaryen = "accept" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "type-kind"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: struct.new_default: invalid type index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 20: not a struct type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid struct index: 0 @+22" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.new_default: type 0 is not a struct type (at offset 0x14)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "expected struct type at index 0, found (func) (at offset 0x14)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "expected struct type at index 0, found (func) (at offset 0x14)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:struct.new_default@element"] },
;;! ]
(assert_invalid
  (module
    (type (func))
    (elem declare funcref (struct.new_default 0)))
  "type mismatch")
