;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "exact/reject/instructions:br_table/module-invalid-a-choice-among-labels-different-types-requires-the"
;;! diverges = { exact = "reject" }
;;! oracles.exact = { version = "1.0", verdict = "reject", message = "module: invalid: br_table: a choice among labels of different types requires the reference-types feature (Wasm 2.0) (at offset 0x1b, in function 0, in dead code) rule feature: A module uses only the features that are on. 0x17 (func (;0;) (type 0) (result i32) 0x18 block (result i64) ;; label = @1 0…" }
;;! oracles.old = { version = "0.120.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "11.3.244.8 (node 20.20.2)", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
(module
  (func (result i32)
    block (result i64)
      unreachable
      br_table 0 1
    end
    unreachable))
