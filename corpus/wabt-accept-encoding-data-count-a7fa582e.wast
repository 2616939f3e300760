;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/data-count"
;;! diverges = { binaryen = "timeout", wabt = "accept" }
;;! rule = "data-count"
;;! note = "A module needs the data count to equal the number of data segments. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "timeout" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "limit: entries in a section" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 15: number of data segments does not match declared count" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "limit: entries in a section" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "the data count is 4294967295, but there are 0 segments (at offset 0xf)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "abstain", message = "limit: data segments" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "limit: data segments" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:data-count", "at:module"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0c 05                     data-count section of size 5
;;   0x000a  ff ff ff ff 0f              count 4294967295
;; The fault is at 0x000f (the end): the data count is 4294967295, but there are 0 segments.
;; The data count section gives the number of data segments.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0c\05\ff\ff\ff\ff\0f")
  "data count and data section have inconsistent lengths")
