;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/feature:exceptions"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature"
;;! note = "The heap type exn comes with exception handling, so without that feature no instruction may name it. wasmparser 0.264 refuses it; Wasmtime 48 carries an older release. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2235900232
;;! oracles.binaryen = { version = "132.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.test: an exception reference requires the exceptions feature (Wasm 3.0) (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exception refs not supported without the exception handling feature (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:feature", "at:ref.test", "feature:exceptions", "place:dead"] },
;;! ]
;; (module
;;   (type (func))
;;   (func (type 0)
;;     unreachable
;;     ref.test (ref exn)
;;     unreachable
;;   )
;; )
;; The fault is at 0x001a (byte 69): ref.test: an exception reference requires the exceptions feature (Wasm 3.0).
;; A module uses only the features that are on.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\09\01\07\00\00\fb\14\69\00\0b")
  "feature not enabled")
