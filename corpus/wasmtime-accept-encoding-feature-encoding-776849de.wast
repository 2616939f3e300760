;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/encoding/feature-encoding"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature-encoding"
;;! note = "Module::validate does not hand the engine's features to its parser, so it decodes forms that only a feature that is off allows. Wasm 1.0 and 2.0 have no such form, and wasmparser refuses it under the same features. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a subtype declaration requires the gc feature (Wasm 3.0) (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "gc proposal must be enabled to use subtypes (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;; (module
;;   (type (func))
;; )
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\01\4f\00\60\00\00")
  "malformed")
