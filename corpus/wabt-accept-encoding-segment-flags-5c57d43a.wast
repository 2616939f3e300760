;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/segment-flags"
;;! diverges = { wabt = "accept" }
;;! rule = "segment-flags"
;;! note = "Bdata begins with a kind from 0 to 2, and Belem with one from 0 to 7. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad segment flags, must be 0, 1, or 2, not 5 (at 0:12)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 12: unknown 0th Data segment's flag" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 12: invalid data initializer-kind field" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "illegal flag value 5 @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "5 is not a kind of segment (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid flags byte in data segment (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid flags byte in data segment (at offset 0xb)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:segment-flags", "at:data"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-segment-flags-ae822cf0",
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0b 03                     data section of size 3
;;   0x000a  01                          count 1
;;   0x000b  05                          segment flags 5
;;   0x000c  00                          data of size 0
;; The fault is at 0x000b (byte 05): 5 is not a kind of segment.
;; An element segment's flags are at most 7, and a data segment's at most 2.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0b\03\01\05\00")
  "malformed segment kind")
