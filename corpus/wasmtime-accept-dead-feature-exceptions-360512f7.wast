;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/dead/feature:exceptions"
;;! severity = "invalid-dead-code"
;;! summary = "wasmtime accepts a use of exceptions, which is off, in dead code only."
;;! family = "wasmparser"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature"
;;! note = "As with ref.test, the heap type exn needs exception handling. wasmparser 0.264 refuses it; Wasmtime 48 carries an older release. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.cast: an exception reference requires the exceptions feature (Wasm 3.0) (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exception refs not supported without the exception handling feature (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:feature", "at:ref.cast", "feature:exceptions", "place:dead"] },
;;! ]
;; (module
;;   (type (func))
;;   (func (type 0)
;;     unreachable
;;     ref.cast (ref exn)
;;     unreachable
;;   )
;; )
;; The fault is at 0x001a (byte 69): ref.cast: an exception reference requires the exceptions feature (Wasm 3.0).
;; A module uses only the features that are on.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\09\01\07\00\00\fb\16\69\00\0b")
  "feature not enabled")
