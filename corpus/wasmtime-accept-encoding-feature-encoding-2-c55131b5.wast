;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/encoding/feature-encoding/2"
;;! severity = "lax-encoding"
;;! summary = "wasmtime accepts an encoding of gc, which is off, in the type section."
;;! family = "wasmparser"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature-encoding"
;;! note = "A subtype declaration comes with garbage collection. Module::validate does not hand the features of the engine to its parser, as with a long bound of a memory. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a subtype declaration requires the gc feature (Wasm 3.0) (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "gc proposal must be enabled to use subtypes (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:feature-encoding", "at:type", "feature:gc"] },
;;!   { verdict = "accept", needs = ["rule:feature-encoding", "at:table", "feature:memory64"] },
;;!   { verdict = "accept", needs = ["rule:feature-encoding", "at:data-count", "feature:bulk-memory"] },
;;!   { verdict = "accept", needs = ["rule:feature-encoding", "at:import", "feature:memory64"] },
;;! ]
;; (module
;;   (type (func))
;; )
;; Odd bytes:
;;   0x0008  01 06 01 4f 00 60 00 00: the type section; the text assembles to 01 04 01 60 00 00
;; The fault is at 0x000b (byte 4f): a subtype declaration requires the gc feature (Wasm 3.0).
;; An encoding that a feature introduced is malformed while that feature is off.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\01\4f\00\60\00\00")
  "malformed")
