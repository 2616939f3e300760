;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:if+try_table"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module that has if and try_table together, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "smith"
;;! seed = 4113551596
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (local.get $0) (block $label (if (unreachable) (then (try_table (catch_all $label) ) ) ) ) ) (on index 0: 0x557400 ), type: i32" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (local.get $0) (block $label (if (unreachable) (then (try_table (catch_all $label) ) ) ) ) ) (on index 0: 0x6f7000 ), type: i32" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:if", "instruction:try_table", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;! ]
(module
  (func (param i32)
    local.get 0
    unreachable
    if
      try_table (catch_all 0)
      end
    end))
