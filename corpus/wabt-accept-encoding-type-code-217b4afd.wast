;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/type-code"
;;! diverges = { binaryen = "accept", wabt = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: can't get inline type for If in unreachable context, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 25: invalid block type type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid value type 0xfd @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "if: a type index is negative (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid function type (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid function type (at offset 0x1c)" }
;; (module
;;   (type (func (result f32)))
;;   (func (type 0) (result f32)
;;     unreachable
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\05\01\60\00\01\7d\03"
    "\02\01\00\0a\0c\01\0a\00\00\04\fd\7f\00\05\00\0b"
    "\0b")
  "malformed type")
