;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/nesting:catch"
;;! diverges = { jsc = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar of legacy exceptions, catch and catch_all stand only in a try, and none follows catch_all. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected catch (at 0:35)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: if[0] expected type i32, found i64.const of type i64 @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "error: catch not inside try block 0000023: error: OnCatchExpr callback failed" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "catch: no open block can continue with it (at offset 0x21, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x14)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x14)" }
;; (module
;;   (type (func))
;;   (tag (type 0))
;;   (func (type 0)
;;     unreachable
;;     i64.const 0
;;     if
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0d\03\01\00\00\0a\0c\01\0a\00\00\42\00\04"
    "\40\07\00\0b\0b")
  "END opcode expected")
