;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "mine/timeout/instructions:[i64,i64]->[i64]"
;;! severity = "crash"
;;! summary = "mine hangs on a module for its use of i64.rotl, in live code too."
;;! diverges = { mine = "timeout" }
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.mine = { version = "unknown", verdict = "timeout" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i64.rotl: type mismatch: expected i64, found i32 (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x1a)" }
(assert_invalid
  (module
    (func (param i32)
      local.get 0
      i64.rotl))
  "type mismatch")
