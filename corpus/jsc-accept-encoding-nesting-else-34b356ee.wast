;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/nesting:else"
;;! diverges = { jsc = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar, else stands only once, and only in an if. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected else (at 0:37)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: type mismatch: expected 0 values, got 1 values" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: catch kind generates 1 operand, target block expects 0 @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000025: error: else outside if block" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "else: no open block can continue with it (at offset 0x24, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x15)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x15)" }
;; (module
;;   (type (func (param i32)))
;;   (tag (type 0) (param i32))
;;   (func (type 0) (param i32)
;;     unreachable
;;     try_table (catch 0 0)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\05\01\60\01\7f\00\03"
    "\02\01\00\0d\03\01\00\00\0a\0d\01\0b\00\00\1f\40"
    "\01\00\00\00\05\0b\0b")
  "END opcode expected")
