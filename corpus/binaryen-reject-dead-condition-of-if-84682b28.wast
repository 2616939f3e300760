;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/reject/dead/condition-of:if"
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. The record covers each branch out of such an if. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (i32.const 0) (block $label (if (unreachable) (then (br $label) ) ) ) ) (on index 0: 0x5ef8e0 ), type: i32" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:if", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br_if", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_on_null", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast", "instruction:if", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br_on_null", "instruction:if", "code:dead"], message = "vector" },
;;!   { verdict = "reject", needs = ["instruction:if", "instruction:try_table", "code:dead"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "instruction:if", "code:dead"], message = "vector" },
;;!   { verdict = "reject", needs = ["instruction:if", "instruction:try_table", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "instruction:if", "code:dead"], message = "wasm-validator-error-break-type-must-subtype-the-target-then" },
;;!   { verdict = "reject", needs = ["instruction:br_on_null", "instruction:if", "code:dead"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;!   { verdict = "reject", needs = ["instruction:if", "code:dead", "type:none"], message = "wasm-validator-error-value-type-must-correct" },
;;!   { verdict = "reject", needs = ["instruction:if", "scaffolding:i32.const", "code:dead", "type:i64"], message = "wasm-validator-error-value-type-must-correct" },
;;!   { verdict = "reject", needs = ["instruction:if", "code:dead"], message = "wasm-validator-error-value-type-must-correct" },
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast", "instruction:if", "code:dead"], message = "wasm-validator-error-break-type-must-subtype-the-target-result" },
;;!   { verdict = "reject", needs = ["instruction:br_on_non_null", "instruction:if", "code:dead"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast_fail", "instruction:if", "code:dead"], message = "wasm-validator-error-break-type-must-subtype-the-target-result" },
;;! ]
(module
  (func
    i32.const 0
    unreachable
    if
      br 0
    end))
