;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/cast-type"
;;! diverges = { binaryen = "accept" }
;;! rule = "cast-type"
;;! note = "Instr_ok/br_on_cast and Instr_ok/br_on_cast_fail need rt_2 <: rt_1. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: target heaptype was not a subtype of source heaptype for br_on_cast, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: source and destination types for cast are incompatible" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid types for br_on_cast: (ref any) is not a subtype of (ref none) @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: the target type does not match the source type: expected (ref none), found (ref any) (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref none), found (ref any) (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref none), found (ref any) (at offset 0x20)" }
(assert_invalid
  (module
    (func (param i32 (ref none)) (result i32 anyref)
      local.get 0
      local.get 1
      br_on_cast 0 (ref none) (ref any)))
  "type mismatch")
