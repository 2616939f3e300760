;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/live/result-of:br_on_cast_fail"
;;! diverges = { v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_cast_fail leaves exactly rt_2, which is nullable here even though the operand was not. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $label (result i32 i64 (ref func)) (local.set $8 (block $label0 (result (ref func)) (local.set $4 (tuple.make 2 (local.get $0) (block (result i64) (local.set $5 (local.get $1) ) (local.set $3 (loca…" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null <func:0>) is not a (ref func), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 43: type mismatch: expression has type (ref null 0) but expected (ref func)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref func), found (ref null 0) (at offset 0x2b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref func), found (ref null $type) (at offset 0x2b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref func), found (ref null $type) (at offset 0x2b)" }
(assert_invalid
  (module
    (func (param i32 i64 (ref 0)) (result i32 i64 (ref func))
      local.get 0
      local.get 1
      local.get 2
      br_on_cast_fail 0 (ref null 0) (ref null 0)))
  "type mismatch")
