;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/integer-too-long:33"
;;! diverges = { binaryen = "accept", wabt = "accept" }
;;! rule = "integer-too-long"
;;! note = "A Bs33 takes at most five bytes. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 17: can't parse Table type" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 17: invalid heap type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "length overflow while decoding heap type @+16" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a 33-bit integer has too many bytes (at offset 0x10)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x10)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:ref.null"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:block", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:try_table"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:ref.null@global"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:ref.null@element"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:if", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:select", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:select"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-integer-too-long-7b3d7915",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (table 0 funcref)
;; )
;; Odd bytes:
;;   0x000b  63 f0 ff ff ff ff 7f: type (ref null func), with 5 bytes of padding and in its long form; usually 70
;; The fault is at 0x0010 (byte ff): a 33-bit integer has too many bytes.
;; An N-bit LEB128 integer has at most ceil(N/7) bytes.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\04\0a\01\63\f0\ff\ff\ff"
    "\ff\7f\00\00")
  "integer representation too long")
