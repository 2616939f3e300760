;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "fixed"
;;! signature = "wasmparser/reject/declarations:reference-types-support-is-not-enabled"
;;! rule = "feature"
;;! note = "The fault was the in-house validator's, which let a segment write out funcref with reference types off. The specification is silent on that mix, so wasmparser's answer stands. (Model-labelled.)"
;;! generator = "dead-code"
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a reference type requires the reference-types feature (Wasm 2.0) (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "reference types support is not enabled (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "reference types support is not enabled (at offset 0xb)" }
(assert_invalid
  (module
    (elem funcref))
  "feature not enabled")
