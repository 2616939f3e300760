;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:const"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves exactly the results of its block type. The code after it is not polymorphic, even if the block never ends. It probably shares its cause with stack-underflow. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. I64 is not a I32, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected i32, got i64) @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001c: error: type mismatch in implicit return, expected [i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i32, found i64 (at offset 0x1e, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1e)" }
(assert_invalid
  (module
    (func (result i32)
      i64.const 0
      block
        unreachable
      end))
  "type mismatch")
