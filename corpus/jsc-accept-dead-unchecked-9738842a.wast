;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/dead/unchecked"
;;! diverges = { jsc = "accept" }
;;! rule = "type-mismatch"
;;! note = "Dead code is typed by the same rules as live code: Instr_ok/unreachable only lets the stack be of any one type. JavaScriptCore checks immediates there but no operand types, which is close to the proposal for relaxed dead-code validation. It is WebKit bug 220278. (Model-labelled.)"
;;! upstream = "https://github.com/WebKit/WebKit/pull/70963"
;;! upstream-state = "reported"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: i32.eqz input must be i32, on (i32.eqz (i64.const 0) ) [wasm-validator error in function 0] unexpected true: if block is not returning a value, final element should not flow out a value, on (block (unreachable) (i32.eqz (i64.const 0) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: i32.eqz[0] expected type i32, found i64.const of type i64 @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001b: error: type mismatch in i32.eqz, expected [i32] but got [i64] -:000001b: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.eqz: type mismatch: expected i32, found i64 (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1a)" }
(assert_invalid
  (module
    (func
      unreachable
      i64.const 0
      i32.eqz))
  "type mismatch")
