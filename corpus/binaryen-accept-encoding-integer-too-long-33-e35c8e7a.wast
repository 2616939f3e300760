;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/integer-too-long:33"
;;! diverges = { binaryen = "accept", wabt = "accept" }
;;! rule = "integer-too-long"
;;! note = "A Bs33 takes at most five bytes. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 8: can't get block's signature, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: invalid heap type index" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: length overflow while decoding heap type @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "block: a 33-bit integer has too many bytes (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid var_s33: integer representation too long (at offset 0x1d)" }
;; (module
;;   (type (func))
;;   (func (type 0)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0f\01\0d\00\02\64\80\80\80\80\80\00\00"
    "\0b\00\0b")
  "integer representation too long")
