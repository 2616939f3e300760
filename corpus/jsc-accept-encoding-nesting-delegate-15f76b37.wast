;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/encoding/nesting:delegate"
;;! diverges = { jsc = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar of legacy exceptions, delegate closes only a try that has no catch. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: popping from empty stack (at 0:32)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: not enough arguments on the stack for drop (need 1, got 0) @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000021: error: delegate outside try block" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "delegate: no open block can continue with it (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1a)" }
;; (module
;;   (type (func (param i32)))
;;   (func (type 0) (param i32)
;;     local.get 0
;;     block (type 0) (param i32)
;;       unreachable
;;       block
;;         drop
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\05\01\60\01\7f\00\03"
    "\02\01\00\0a\0f\01\0d\00\20\00\02\00\00\02\40\1a"
    "\18\00\0b\0b")
  "END opcode expected")
