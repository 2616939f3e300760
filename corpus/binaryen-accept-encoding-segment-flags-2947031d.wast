;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/segment-flags"
;;! diverges = { binaryen = "accept" }
;;! rule = "segment-flags"
;;! note = "Bdata begins with a kind from 0 to 2, and Belem with one from 0 to 7. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 12: can't get 0th Element reserved byte" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 12: invalid elem segment flags field" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "illegal flag value 33 @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000c: error: invalid elem segment flags: 0x21" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "33 is not a kind of segment (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid flags byte in element segment (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid flags byte in element segment (at offset 0xb)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:segment-flags", "at:element"], all-probes = true },
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (elem func)
;; )
;; Odd bytes:
;;   0x000b  21: segment flags 33, out of range; usually 01
;; The fault is at 0x000b (byte 21): 33 is not a kind of segment.
;; An element segment's flags are at most 7, and a data segment's at most 2.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\09\04\01\21\00\00")
  "malformed segment kind")
