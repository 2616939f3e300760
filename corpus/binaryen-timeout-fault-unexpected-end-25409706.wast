;;! format = 1
;;! features = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! status = "confirmed"
;;! signature = "binaryen/timeout/fault:unexpected-end"
;;! severity = "crash"
;;! summary = "binaryen hangs on a module that breaks the rule unexpected-end."
;;! diverges = { binaryen = "timeout" }
;;! note = "The section ends before its entries do. A validator must say so, not first make that many. (Model-labelled.)"
;;! rule = "unexpected-end"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "timeout" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: Data section's count is too big 4294967295 maximum 100000" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 15: too many data segments" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "data segments count of 4294967295 exceeds internal limit of 100000 @+10" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000f: error: invalid data segment count 4294967295, only 0 bytes left in section" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unexpected end (at offset 0xf)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "data segments count exceeds limit of 100000 (at offset 0xa)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "data segments count exceeds limit of 100000 (at offset 0xa)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["rule:unexpected-end", "huge-count:data", "section:data"], all-probes = true },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0b 05                     data section of size 5
;;   0x000a  ff ff ff ff 0f              count 4294967295
;; The fault is at 0x000f (the end): unexpected end.
;; Every item ends within its function body, section and module.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0b\05\ff\ff\ff\ff\0f")
  "unexpected end")
