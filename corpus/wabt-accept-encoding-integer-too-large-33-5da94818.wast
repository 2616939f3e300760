;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/integer-too-large:33"
;;! severity = "lax-encoding"
;;! summary = "wabt does not always check the rule integer-too-large for integers of 33 bits."
;;! diverges = { wabt = "accept" }
;;! note = "The unused bits of a Bs33's last byte must repeat its sign. (Model-labelled.)"
;;! rule = "integer-too-large"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: invalid wasm heap type: -4294967313 (at 0:29)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 7: ref.null heaptype must be funcref, externref or type_idx, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: invalid heap type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: extra bits in varint @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.null: an integer does not fit in 33 bits (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x1c)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:block", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null@global"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 04                     type section of size 4
;;   0x000a  01                          count 1
;;   0x000b  60                          form 0x60
;;   0x000c  00                          count 0
;;   0x000d  00                          count 0
;;   0x000e  03 02                     function section of size 2
;;   0x0010  01                          count 1
;;   0x0011  00                          type index 0
;;   0x0012  0a 0b                     code section of size 11
;;   0x0014  01                          count 1
;;   0x0015  09                          body of size 9
;;   0x0016  00                            count 0
;;   0x0017  d0                            ref.null
;;   0x0018  ef ff ff ff 6f                heap type code -4294967313
;;   0x001d  00                            unreachable
;;   0x001e  0b                            end
;; Odd bytes:
;;   0x0018  ef ff ff ff 6f: heap type code -4294967313, out of range; usually 7f
;; The fault is at 0x001c (byte 6f): ref.null: an integer does not fit in 33 bits.
;; The unused bits of an integer's last byte are zero, or copies of the sign.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0b\01\09\00\d0\ef\ff\ff\ff\6f\00\0b")
  "integer too large")
