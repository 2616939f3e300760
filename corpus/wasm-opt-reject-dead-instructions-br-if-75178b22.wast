;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:br+if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module that has br and if, with the type defined, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "After unreachable, an if takes its condition and its parameters from the polymorphic stack, or from what has been pushed since. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: popping from empty stack (at 0:35)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: popping from empty stack (at 0:35)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:if", "code:dead", "type:defined"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "scaffolding:local.get", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br_if", "instruction:if", "scaffolding:drop", "code:dead"], message = "wasm-validator-error-unexpected-false-non-final-elements-returning-value" },
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:if", "scaffolding:drop", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;!   { verdict = "reject", needs = ["instruction:br_if", "instruction:if", "code:dead", "type:i64"], message = "wasm-validator-error-with-value-and-last-element-must-match" },
;;! ]
(module
  (type (func (result i32)))
  (func (type 0) (result i32)
    unreachable
    if (type 0) (result i32)
      unreachable
    else
      unreachable
      br 0
    end
    drop))
