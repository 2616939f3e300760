;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/after-endless-block"
;;! diverges = { binaryen = "accept" }
;;! rule = "stack-underflow"
;;! note = "A block leaves exactly the results of its block type (Instr_ok/block). The code after it is not polymorphic, even if the block never ends. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/binaryen/issues/7584"
;;! upstream-state = "deliberate"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: block with type: () -> [I32] returns: 1 but stack has: 0 values, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: expected 1 elements on the stack for fallthru, found 0 @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001a: error: type mismatch in implicit return, expected [i32] but got []" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i32, found nothing (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1c)" }
(assert_invalid
  (module
    (func (result i32)
      block
        unreachable
      end))
  "type mismatch")
