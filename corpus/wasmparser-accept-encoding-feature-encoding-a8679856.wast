;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc,threads,compact-imports"
;;! status = "confirmed"
;;! signature = "wasmparser/accept/encoding/feature-encoding"
;;! severity = "lax-encoding"
;;! summary = "wasmparser does not always check the encoding rule feature-encoding for the import section."
;;! diverges = { wasmparser = "accept", wasmtime = "accept" }
;;! rule = "reserved"
;;! note = "A group of imports of one type has that type even with no members, and the threads proposal refuses a shared table while decoding. wasmparser looks at the flag only for each member. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1169277110
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "table flag 0x02 is reserved for the shared-everything-threads proposal, which is not implemented (at offset 0x10)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:reserved", "at:import"] },
;;! ]
;; (module
;;   (import ""
;;     (table shared 0 nullref)
;;   )
;; )
;; The fault is at 0x0010 (byte 02): table flag 0x02 is reserved for the shared-everything-threads proposal, which is not implemented.
;; The encodings of a proposal are malformed until it is enabled.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\02\09\01\00\00\7e\01\71"
    "\02\00\00")
  "illegal opcode")
