;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:loop"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves exactly the results of its block type. The code after it is not polymorphic, even if the block never ends. It probably shares its cause with stack-underflow. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: block with type: (I32, I32, I32) -> [I64] returns: 1 but stack has: 3 values, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 39: unused values not explicitly dropped by end of block" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: expected 1 elements on the stack for fallthru, found 3 @+39" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000028: error: type mismatch in loop, expected [i64] but got [... i32] -:0000028: error: type mismatch at end of loop, expected [] but got [i32, i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i64, found i32 (at offset 0x27, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x27)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x27)" }
(assert_invalid
  (module
    (func (param i32 i32 i32) (result i64)
      local.get 0
      local.get 0
      local.get 0
      loop (param i32 i32 i32) (result i64)
        block
          unreachable
        end
      end))
  "type mismatch")
