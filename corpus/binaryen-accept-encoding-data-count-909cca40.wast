;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/data-count"
;;! diverges = { binaryen = "accept" }
;;! rule = "data-count"
;;! note = "A module needs the data count to equal the number of data segments. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 11: Data section's count 0 is different from Data Count section's count 1" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 11: number of data segments does not match declared count" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "data segments count 0 mismatch (1 expected) @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000b: error: Data section missing but DataCount non-zero" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "the data count is 1, but there are 0 segments (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "data count is non-zero but data section is absent (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "data count is non-zero but data section is absent (at offset 0xb)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:data-count", "at:module"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-data-count-d5960cfd",
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0c 01                     data-count section of size 1
;;   0x000a  01                          count 1
;; The fault is at 0x000b (the end): the data count is 1, but there are 0 segments.
;; The data count section gives the number of data segments.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0c\01\01")
  "data count and data section have inconsistent lengths")
