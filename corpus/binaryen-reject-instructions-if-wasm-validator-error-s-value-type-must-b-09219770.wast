;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "binaryen/reject/instructions:if/wasm-validator-error-s-value-type-must-be-correct-on"
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, so the if takes its parameter from the polymorphic stack. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (block (result i64) (unreachable) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
(module
  (func (param i32) (result i32)
    block (result i64)
      unreachable
    end
    unreachable
    if (param i32) (result i32)
    end))
