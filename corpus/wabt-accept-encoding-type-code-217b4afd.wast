;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/type-code"
;;! diverges = { binaryen = "accept", wabt = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 11: can't parse Table information" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 12: bad type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid value type 0xef @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0xef is not a reference type (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "malformed reference type (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "malformed reference type (at offset 0xb)" }
;; With the usual bytes, it would read:
;; (module
;;   (table 0 externref)
;; )
;; Odd bytes:
;;   0x000b  ef 7f: type extern, with 1 byte of padding; usually 6f
;; The fault is at 0x000b (byte ef): 0xef is not a reference type.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\04\05\01\ef\7f\00\00")
  "malformed type")
