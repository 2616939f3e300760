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
;; (module
;;   (type (func))
;;   (func (type 0)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0a\01\08\00\02\ff\7f\00\0b\00\0b")
  "malformed type")
