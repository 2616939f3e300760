;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "v8/accept/encoding/zero-byte"
;;! diverges = { spidermonkey = "accept", v8 = "accept" }
;;! rule = "zero-byte"
;;! note = "Btagtype begins with the byte 0x00. It is no integer, and so has no padded form. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad section size, started at 16 plus payload 4 not being equal to new position 19 (at 0:19)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 18: 0th Exception has tag type 128 but the only supported tag type is 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000012: error: tag attribute must be 0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x80 is not the zero byte that belongs here (at offset 0x11)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x10)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:zero-byte", "at:tag"] },
;;!   { verdict = "accept", needs = ["rule:zero-byte", "at:import"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-zero-byte-df4762c3",
;;!   "accept malformed-zero-byte-df9961d7",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (func))
;;   (tag (type 0))
;; )
;; Odd bytes:
;;   0x0011  80 00: reserved byte 0x00, with 1 byte of padding; usually 00
;; The fault is at 0x0011 (byte 80): 0x80 is not the zero byte that belongs here.
;; A tag's attribute, an element kind and the bytes after atomic.fence and a table's 0x40 are zero.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\0d\04"
    "\01\80\00\00")
  "zero byte expected")
