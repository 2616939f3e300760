;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its use of if, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "run"
;;! seed = 3829621036
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (local.get $0) )" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:if", "scaffolding:else", "code:dead", "type:i64"], message = "wasm-validator-error-value-type-must-correct" },
;;! ]
(module
  (type (func (param i32)))
  (type (func (param i64)))
  (func (type 1) (param i64)
    local.get 0
    unreachable
    if (type 0) (param i32)
      unreachable
    else
      unreachable
    end))
