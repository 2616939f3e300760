;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:br_table"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its use of br_table, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/br_table needs the operands to match each label, not the labels each other. It probably shares its cause with instructions:br_table+loop. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 3829621036
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $block (result i32 i32) (unreachable) (br_table $label $block (local.get $0) (i32.const 0) ) ) [wasm-validator error in function 0] break type must be a subtype of the target block type, on (block …" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $block (result i32 i32) (unreachable) (br_table $label $block (local.get $0) (i32.const 0) ) ) [wasm-validator error in function 0] break type must be a subtype of the target block type, on (block …" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_table", "code:dead", "type:defined", "type:i64"], message = "wasm-validator-error-break-type-must-subtype-the-target-result" },
;;! ]
(module
  (type (func (result i32 i32)))
  (type (func (param i32) (result i64 i32)))
  (func (type 1) (param i32) (result i64 i32)
    block (type 0) (result i32 i32)
      unreachable
      local.get 0
      i32.const 0
      br_table 1 0
    end
    unreachable))
