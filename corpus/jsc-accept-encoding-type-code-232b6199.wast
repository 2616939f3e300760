;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/type-code"
;;! diverges = { binaryen = "accept", jsc = "accept", v8 = "accept", wabt = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 17: invalid heap type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a type index is negative (at offset 0xf)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid value type (at offset 0xf)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid value type (at offset 0xf)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-code", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.test"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.cast"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast_fail"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@global"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try_table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@element"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:select"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-type-code-br_on_cast-617bd23a",
;;!   "accept malformed-type-code-br_on_cast-88b5acd4",
;;!   "accept malformed-type-code-br_on_cast_fail-0224aa70",
;;!   "accept malformed-type-code-br_on_cast_fail-a79e6e16",
;;!   "accept malformed-type-code-ref.cast-0f22d606",
;;!   "accept malformed-type-code-ref.cast-3b1a0ec0",
;;!   "accept malformed-type-code-ref.null-13533617",
;;!   "accept malformed-type-code-ref.null-1f20440b",
;;!   "accept malformed-type-code-ref.null-b915f5df",
;;!   "accept malformed-type-code-ref.null-d20337d8",
;;!   "accept malformed-type-code-ref.null-dead-75234b87",
;;!   "accept malformed-type-code-ref.null-dead-86822980",
;;!   "accept malformed-type-code-ref.null-dead-de28dd88",
;;!   "accept malformed-type-code-ref.null-e3b396bf",
;;!   "accept malformed-type-code-ref.test-5594a384",
;;!   "accept malformed-type-code-ref.test-7a8a1578",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (func (result (ref func))))
;; )
;; Odd bytes:
;;   0x000e  64 f0 7f: type (ref func), with 1 byte of padding; usually 64 70
;; The fault is at 0x000f (byte f0): a type index is negative.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\07\01\60\00\01\64\f0"
    "\7f")
  "malformed type")
