;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/zero-byte"
;;! diverges = { binaryen = "accept" }
;;! rule = "zero-byte"
;;! note = "Btagtype begins with the byte 0x00. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 18: 0th Exception has tag type 1 but the only supported tag type is 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 18: illegal tag kind" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "exception attribute 1 not supported @+17" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000012: error: tag attribute must be 0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x01 is not the zero byte that belongs here (at offset 0x11)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x10)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:zero-byte", "at:tag"] },
;;!   { verdict = "accept", needs = ["rule:zero-byte", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:zero-byte", "at:element"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-zero-byte-1aeafce5",
;;!   "accept malformed-zero-byte-21d61c8a",
;;!   "accept malformed-zero-byte-2211fb32",
;;!   "accept malformed-zero-byte-92a359f1",
;;!   "accept malformed-zero-byte-93b69ff1",
;;!   "accept malformed-zero-byte-a35fa83e",
;;!   "accept malformed-zero-byte-a472ee3e",
;;!   "accept malformed-zero-byte-fa05bedc",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (func))
;;   (tag (type 0))
;; )
;; Odd bytes:
;;   0x0011  01: reserved byte 0x01, out of range; usually 00
;; The fault is at 0x0011 (byte 01): 0x01 is not the zero byte that belongs here.
;; A tag's attribute, an element kind and the bytes after atomic.fence and a table's 0x40 are zero.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\0d\03"
    "\01\01\00")
  "zero byte expected")
