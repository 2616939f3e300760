;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmi/accept/encoding/type-code"
;;! severity = "lax-encoding"
;;! summary = "wasmi does not check the encoding rule type-code for block, if and loop."
;;! diverges = { wasmi = "accept" }
;;! rule = "type-code"
;;! generator = "checklist"
;;! seed = 0
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "block: a type index is negative (at offset 0x18, in function 0)" }
;;! oracles.wasmi = { version = "0.5.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid function type (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid function type (at offset 0x1a)" }
;;! covers.checklist = "wasm1"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-type-code-block-5d5fe5e0",
;;!   "accept malformed-type-code-block-6567b1c1",
;;!   "accept malformed-type-code-block-a0633b4b",
;;!   "accept malformed-type-code-block-dead-1db51f3e",
;;!   "accept malformed-type-code-block-dead-55307591",
;;!   "accept malformed-type-code-block-fc0515df",
;;!   "accept malformed-type-code-if-56d044cc",
;;!   "accept malformed-type-code-if-85fd65ee",
;;!   "accept malformed-type-code-if-c2debae1",
;;!   "accept malformed-type-code-if-cf48b18b",
;;!   "accept malformed-type-code-if-dead-2ff68030",
;;!   "accept malformed-type-code-if-dead-8a84bdcb",
;;!   "accept malformed-type-code-loop-11735493",
;;!   "accept malformed-type-code-loop-3fb9b933",
;;!   "accept malformed-type-code-loop-52da903c",
;;!   "accept malformed-type-code-loop-c48af0a4",
;;!   "accept malformed-type-code-loop-dead-083ae6c2",
;;!   "accept malformed-type-code-loop-dead-0d5d15d8",
;;! ]
;; (module
;;   (type (func))
;;   (func (type 0)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0a\01\08\00\02\ff\7f\00\0b\00\0b")
  "malformed type")
