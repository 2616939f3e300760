;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/catch-kind"
;;! diverges = { binaryen = "accept" }
;;! rule = "catch-kind"
;;! note = "Bcatch begins with one of the bytes 0x00 to 0x03. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: invalid opcode of try_table catch at index 0, opcode 128 is invalid, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 23: invalid try_table catch flags" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid catch kind in try table @+23" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000001b: error: expected valid catch handler" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "try_table: 0x80 is not a kind of catch clause (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid leading byte (0x80) for catch (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid leading byte (0x80) for catch (at offset 0x1a)" }
;; (module
;;   (type (func))
;;   (func (type 0)
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0a\01\08\00\1f\40\01\80\00\0b\0b")
  "malformed catch clause")
