;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/integer-too-large:33"
;;! diverges = { binaryen = "accept" }
;;! rule = "integer-too-large"
;;! note = "The unused bits of a Bs33's last byte must repeat its sign. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 20: can't get 0th Type's return value" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 20: invalid heap type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "extra bits in varint @+19" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "unsupported: this reference type" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "an integer does not fit in 33 bits (at offset 0x13)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x13)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x13)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:try_table"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null@global"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:select"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:br_on_cast_fail"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:if"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.test"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null@element"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:try"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.cast"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:ref.null@table"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-large", "at:br_on_cast"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-integer-too-large-89b02059",
;;!   "accept malformed-integer-too-large-8a534059",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (func (result (ref null 0))))
;; )
;; Odd bytes:
;;   0x000e  63 80 80 80 80 10: type (ref null index 4294967296), out of range; usually 63 00
;; The fault is at 0x0013 (byte 10): an integer does not fit in 33 bits.
;; The unused bits of an integer's last byte are zero, or copies of the sign.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\0a\01\60\00\01\63\80"
    "\80\80\80\10")
  "integer too large")
