;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/dead/instructions:if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module for its use of if, with the type defined, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "After unreachable, an if takes its condition and its parameters from the polymorphic stack, or from what has been pushed since. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (i64.const 0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (i64.const 0) )" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:if", "scaffolding:i64.const", "code:dead", "type:defined"], message = "wasm-validator-error-value-type-must-correct" },
;;!   { verdict = "reject", needs = ["instruction:if", "type:f32"], message = "wasm-validator-error-value-type-must-correct-result" },
;;! ]
(module
  (func (param i32)
    i64.const 0
    unreachable
    if (param i32)
      unreachable
    else
      unreachable
    end))
