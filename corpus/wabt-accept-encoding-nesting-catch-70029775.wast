;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/nesting:catch"
;;! diverges = { jsc = "accept", wabt = "accept" }
;;! rule = "nesting"
;;! note = "In the binary grammar of legacy exceptions, catch and catch_all stand only in a try, and none follows catch_all. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected catch (at 0:34)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: catch cannot follow a catch_all" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: catch after catch-all for try @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "catch: no open block can continue with it (at offset 0x20, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "`catch` found outside `LegacyTry` block (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "legacy_exceptions feature required for try instruction (at offset 0x1d)" }
;; (module
;;   (type (func))
;;   (tag (type 0))
;;   (func (type 0)
;;     unreachable
;;     try
;;     catch_all
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0d\03\01\00\00\0a\0b\01\09\00\00\06\40\19"
    "\07\00\0b\0b")
  "END opcode expected")
