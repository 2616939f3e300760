;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:br_on_non_null+if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module that has br_on_non_null and if together, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 4113551596
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (result funcref) (local.get $0) (block $label (result funcref) (if (unreachable) (then (br_on_non_null $label (unreachable) ) ) (else (unreachable) ) ) ) ) (on index 0: 0x55f…" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (result funcref) (local.get $0) (block $label (result funcref) (if (unreachable) (then (br_on_non_null $label (unreachable) ) ) (else (unreachable) ) ) ) ) (on index 0: 0x580…" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "instruction:if", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;! ]
(module
  (func (param i32) (result funcref)
    local.get 0
    unreachable
    if (result funcref)
      unreachable
      br_on_non_null 0
    else
      unreachable
    end))
