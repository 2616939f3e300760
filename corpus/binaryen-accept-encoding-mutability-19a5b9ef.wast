;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/mutability"
;;! diverges = { binaryen = "accept" }
;;! rule = "mutability"
;;! note = "Bmut is the byte 0x00 or 0x01. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 14: invalid array mutability: 0x80" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: garbage flag bits" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid mutability @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000c: error: unexpected type form (got 0x5e)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x80 is not a mutability (at offset 0xd)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "malformed mutability byte for field type (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "malformed mutability byte for field type (at offset 0xe)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:mutability", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:mutability", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:mutability", "at:global"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-mutability-000a818f",
;;!   "accept malformed-mutability-76a2af2a",
;;!   "accept malformed-mutability-a03d5fe0",
;;!   "accept malformed-mutability-b0993786",
;;!   "accept malformed-mutability-d9f00fd0",
;;!   "accept malformed-mutability-db3b5761",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (array i32))
;; )
;; Odd bytes:
;;   0x000d  80 00: mutability 0x00, with 1 byte of padding; usually 00
;; The fault is at 0x000d (byte 80): 0x80 is not a mutability.
;; Mutability is the byte 0 or 1.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\05\01\5e\7f\80\00")
  "malformed mutability")
