;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/type-code"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 13: can't get 0th field Type" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: bad type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid value type 0xfb @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000c: error: unexpected type form (got 0x5f)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0xfb is not a value type (at offset 0xd)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid value type (at offset 0xd)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid value type (at offset 0xd)" }
;; With the usual bytes, it would read:
;; (module
;;   (type (struct (field v128)))
;; )
;; Odd bytes:
;;   0x000d  fb 7f: type v128, with 1 byte of padding; usually 7b
;; The fault is at 0x000d (byte fb): 0xfb is not a value type.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\01\5f\01\fb\7f\00")
  "malformed type")
