;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "old/accept/dead/result-of:local.tee"
;;! diverges = { old = "accept" }
;;! rule = "type-mismatch"
;;! oracles.exact = { version = "1.0", verdict = "reject", message = "module: invalid: end: type mismatch: expected i64, found i32 (at offset 0x1c, in function 0, in dead code) rule type-mismatch: Each operand matches the type that its instruction takes. Dead code is no exception: only operands that are missing there have the bottom type, and a reference made from on…" }
;;! oracles.old = { version = "0.120.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: expression has type i32 but expected i64" }
;;! oracles.v8 = { version = "11.3.244.8 (node 20.20.2)", verdict = "reject", message = "Compiling function #0 failed: end[0] expected type i64, found local.tee of type i32 @+26" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i64, found i32 (at offset 0x1c, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1c)" }
(assert_invalid
  (module
    (func (param i32) (result i64)
      unreachable
      local.tee 0))
  "type mismatch")
