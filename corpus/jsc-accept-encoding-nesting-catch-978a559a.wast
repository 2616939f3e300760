;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/nesting:catch"
;;! diverges = { jsc = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar of legacy exceptions, catch and catch_all stand only in a try, and none follows catch_all. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected catch (at 0:39)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: unused values not explicitly dropped by end of block" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: expected 0 elements on the stack for fallthru, found 1 @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "error: catch not inside try block 0000027: error: OnCatchExpr callback failed" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "catch: no open block can continue with it (at offset 0x25, in function 1)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x15)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0x15)" }
;; (module
;;   (type (func))
;;   (tag (type 0))
;;   (func (type 0)
;;     unreachable
;;     i32.eqz
;;   )
;;   (func (type 0)
;;     unreachable
;;     block
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\03"
    "\02\00\00\0d\03\01\00\00\0a\0f\02\04\00\00\45\0b"
    "\08\00\00\02\40\07\00\0b\0b")
  "END opcode expected")
