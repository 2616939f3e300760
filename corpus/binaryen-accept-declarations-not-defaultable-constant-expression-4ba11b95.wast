;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/not-defaultable:constant-expression"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule not-defaultable for the element section."
;;! diverges = { binaryen = "accept" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "not-defaultable"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 3: struct.new_default 0 requires all fields to be defaultable, but field 0 has type Ref" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 22: struct must be defaultable" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "struct.new_default: struct type 0 has field 0 of non-defaultable type (ref func) @+22" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.new_default: a field of type 0 has no default value (at offset 0x16)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid `struct.new_default`: (ref func) field is not defaultable (at offset 0x16)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid `struct.new_default`: (ref func) field is not defaultable (at offset 0x16)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:not-defaultable", "at:struct.new_default@element"] },
;;! ]
(assert_invalid
  (module
    (type (struct (field (ref func))))
    (elem declare nullref (struct.new_default 0)))
  "type mismatch")
