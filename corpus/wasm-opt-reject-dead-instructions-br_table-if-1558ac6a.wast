;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:br_table+if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module that has br_table and if together, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "run"
;;! seed = 4113551596
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (result i32) (local.get $0) (block $label (result i32) (if (unreachable) (then (br_table $label (unreachable) (unreachable) ) ) (else (unreachable) ) ) ) ) (on index 0: 0x557…" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (result i32) (local.get $0) (block $label (result i32) (if (unreachable) (then (br_table $label (unreachable) (unreachable) ) ) (else (unreachable) ) ) ) ) (on index 0: 0x6af…" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "code:dead", "type:defined"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;! ]
(module
  (type (func (result i32)))
  (type (func (param i32) (result i32)))
  (func (type 1) (param i32) (result i32)
    local.get 0
    unreachable
    if (type 0) (result i32)
      unreachable
      br_table 0
    else
      unreachable
    end))
