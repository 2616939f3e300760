;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/reject/instructions:br_table+loop/wasm-validator-error-break-type-must-be-a-subtype-the"
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/br_table needs the operands to match each label, not the labels each other. One that dead code lacks has the bottom type. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $label1 (result i32 i64) (tuple.drop 2 (local.get $0) ) (unreachable) (br_table $label $label1 (i64.const 0) (i32.const 0) ) (br $label11) ) [wasm-validator error in function 0] break type must be …" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_table", "instruction:loop", "code:dead", "type:i64"], message = "wasm-validator-error-break-type-must-subtype-the-target-result" },
;;! ]
(module
  (type (func (param i32 i64)))
  (type (func (result i64 i64)))
  (func (type 1) (result i64 i64)
    unreachable
    loop (type 0) (param i32 i64)
      unreachable
      i64.const 0
      i32.const 0
      br_table 1 0
    end))
