;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/dead/instructions:br_table+if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module that has br_table and if, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "After unreachable, an if takes its condition and its parameters from the polymorphic stack, or from what has been pushed since. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "smith"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (i32.const 0) (block $label (if (unreachable) (then (br_table $label (unreachable) ) ) ) ) ) (on index 0: 0x5573a0 ), type: i32" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: non-final block elements returning a value must be dropped, on (block (i32.const 0) (block $label (if (unreachable) (then (br_table $label (unreachable) ) ) ) ) ) (on index 0: 0x557b40 ), type: i32" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:if", "code:dead", "type:i64"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast_fail", "instruction:if", "code:dead"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast_fail", "instruction:if", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:if", "scaffolding:drop", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:global.set", "instruction:i64x2.extract_lane", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "code:dead", "type:i64"], message = "wasm-validator-error-unexpected-false-condition-must-valid-result-then" },
;;! ]
(module
  (func
    i32.const 0
    unreachable
    if
      unreachable
      br_table 0
    end))
