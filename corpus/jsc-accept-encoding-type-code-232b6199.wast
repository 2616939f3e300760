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
