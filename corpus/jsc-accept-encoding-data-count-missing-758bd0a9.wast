;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/data-count-missing"
;;! diverges = { jsc = "accept" }
;;! rule = "data-count-missing"
;;! note = "Bmodule needs a data count section if any function has a data index. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: invalid data segment index (at 0:28)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 24: not an array type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid array index: 0 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000019: error: unexpected opcode: 0xfb" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_data: the module has no data count section (at offset 0x18, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "gc support is not enabled (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "gc support is not enabled (at offset 0x18)" }
;; (module
;;   (type (func))
;;   (func (type 0)
;;     unreachable
;;     array.new_data 0 0
;;   )
;; )
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\09\01\07\00\00\fb\09\00\00\0b")
  "data count section required")
