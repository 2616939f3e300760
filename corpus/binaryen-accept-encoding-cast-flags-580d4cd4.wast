;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/cast-flags"
;;! diverges = { binaryen = "accept" }
;;! rule = "cast-flags"
;;! note = "Bcastop is one of the bytes 0x00 to 0x03. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: Too few values on stack for block. Block expects 1, but only 0 were present. Block has signature: (I32) -> [I32], in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: not enough arguments on the stack for block (need 1, got 0) @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000024: error: unexpected opcode: 0xfb" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: 0x80 is not a cast's flags (at offset 0x25, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1c)" }
;; (module
;;   (type (func))
;;   (type (func (param i32) (result i32)))
;;   (func (type 1) (param i32) (result i32)
;;     block (type 0)
;;       unreachable
;;     end
;;     block (type 1) (param i32) (result i32)
;;       unreachable
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\09\02\60\00\00\60\01"
    "\7f\01\7f\03\02\01\01\0a\13\01\11\00\02\00\00\0b"
    "\02\01\00\fb\18\80\00\00\70\7f\0b\0b")
  "malformed br_on_cast flags")
