;;! format = 1
;;! features = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! status = "confirmed"
;;! signature = "binaryen/timeout/no-answer"
;;! diverges = { binaryen = "timeout" }
;;! rule = "data-count"
;;! note = "A module needs the data count to equal the number of data segments. A validator must say so, not first make that many. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "timeout" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "limit: entries in a section" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 15: number of data segments does not match declared count" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "limit: entries in a section" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000f: error: Data section missing but DataCount non-zero" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "the data count is 2147483647, but there are 0 segments (at offset 0xf)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "abstain", message = "limit: data segments" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "limit: data segments" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["at:module", "huge-count:data-count", "section:data-count"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "section:code", "section:data-count", "section:function", "section:type"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "encoding:long:any", "encoding:long:type-code", "section:data-count", "section:type"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "encoding:empty:section", "section:data-count", "section:element", "section:global"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "section:data", "section:data-count"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "section:data-count", "section:type"] },
;;!   { verdict = "timeout", needs = ["rule:section-size", "huge-count:data-count", "section:data-count"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "encoding:long:any", "encoding:long:number", "section:data-count", "section:global"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "encoding:long:any", "encoding:long:number", "section:data-count", "section:import"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "encoding:long:any", "encoding:long:type-code", "section:data-count", "section:global"] },
;;!   { verdict = "timeout", needs = ["huge-count:data-count", "section:data-count", "section:element"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0c 05                     data-count section of size 5
;;   0x000a  ff ff ff ff 07              count 2147483647
;; The fault is at 0x000f (the end): the data count is 2147483647, but there are 0 segments.
;; The data count section gives the number of data segments.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0c\05\ff\ff\ff\ff\07")
  "data count and data section have inconsistent lengths")
