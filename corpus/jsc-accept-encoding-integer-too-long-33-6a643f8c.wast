;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/integer-too-long:33"
;;! diverges = { jsc = "accept" }
;;! rule = "integer-too-long"
;;! note = "A Bs33 takes at most five bytes. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: invalid block type type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: length overflow while decoding block type @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000e: error: expected valid param type (got -0x12)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "block: a 33-bit integer has too many bytes (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "reference types support is not enabled (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "reference types support is not enabled (at offset 0xb)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:block"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:loop"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:if"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:try"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:try_table"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-integer-too-long-try_table-5f0c7a73",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (func (param anyref) (result anyref)))
;;   (func (type 0) (param anyref) (result anyref)
;;     ref.null none
;;     block (type 0) (param anyref) (result anyref)
;;     end
;;   )
;; )
;; Odd bytes:
;;   0x001c  80 80 80 80 80 00: block type index 0, with 5 bytes of padding; usually 00
;; The fault is at 0x0020 (byte 80): block: a 33-bit integer has too many bytes.
;; An N-bit LEB128 integer has at most ceil(N/7) bytes.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\01\60\01\6e\01\6e"
    "\03\02\01\00\0a\0e\01\0c\00\d0\71\02\80\80\80\80"
    "\80\00\0b\0b")
  "integer representation too long")
