;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:local.tee"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves exactly the results of its block type. The code after it is not polymorphic, even if the block never ends. It probably shares its cause with stack-underflow. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. I32 is not a I64, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 33: type mismatch: expression has type i32 but expected i64" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected i64, got i32) @+33" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001f: error: type mismatch in implicit return, expected [i64] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i64, found i32 (at offset 0x21, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x21)" }
(assert_invalid
  (module
    (func (param i32) (result i64)
      local.get 0
      local.tee 0
      block
        unreachable
      end))
  "type mismatch")
