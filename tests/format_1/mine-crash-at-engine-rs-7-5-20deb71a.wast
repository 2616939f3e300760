;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "mine/crash/at:engine.rs:7:5"
;;! severity = "crash"
;;! summary = "mine crashes at engine.rs:7:5, on a module with f32.ceil."
;;! diverges = { mine = "crash" }
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.mine = { version = "unknown", verdict = "crash", message = "exit status: 101: thread 'main' panicked at src/engine.rs:7:5: planted" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "f32.ceil: type mismatch: expected f32, found i32 (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected f32, found i32 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected f32, found i32 (at offset 0x1a)" }
;;! stderr = """
;;! thread 'main' panicked at src/engine.rs:7:5:
;;! planted"""
(assert_invalid
  (module
    (func (param i32)
      local.get 0
      f32.ceil))
  "type mismatch")
