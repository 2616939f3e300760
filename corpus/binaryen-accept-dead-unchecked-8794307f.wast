;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/unchecked"
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! rule = "type-mismatch"
;;! note = "Dead code is typed by the same rules as live code: Instr_ok/unreachable only lets the stack be of any one type. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: type mismatch: expression has type i32 but expected i64" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: end[0] expected type i64, found i32.eqz of type i32 @+25" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001a: error: type mismatch in implicit return, expected [i64] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i64, found i32 (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1a)" }
(assert_invalid
  (module
    (func (result i64)
      unreachable
      i32.eqz))
  "type mismatch")
