;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:end"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves exactly the results of its block type. The code after it is not polymorphic, even if the block never ends. It probably shares its cause with stack-underflow. (Model-labelled.)"
;;! generator = "sweep"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. I64 is not a I32, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 33: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected i32, got i64) @+33" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001d: error: type mismatch in implicit return, expected [i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i32, found i64 (at offset 0x21, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x21)" }
(assert_invalid
  (module
    (func (param i32) (result i32)
      local.get 0
      if (result i64)
        unreachable
      else
        unreachable
      end))
  "type mismatch")
