;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/nesting:else"
;;! diverges = { jsc = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar, else stands only once, and only in an if. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected else (at 0:29)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: type mismatch: expression has type i32 but expected i64" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: block[0] expected type i64, found i32.eqz of type i32 @+25" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000001d: error: else outside if block" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "else: no open block can continue with it (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1a)" }
;; (module
;;   (type (func (param i64)))
;;   (func (type 0) (param i64)
;;     unreachable
;;     i32.eqz
;;     block (type 0) (param i64)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\05\01\60\01\7e\00\03"
    "\02\01\00\0a\0a\01\08\00\00\45\02\00\05\0b\0b")
  "END opcode expected")
