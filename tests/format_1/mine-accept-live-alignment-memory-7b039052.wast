;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "mine/accept/live/alignment:memory"
;;! severity = "invalid-live-code"
;;! summary = "mine does not check the rule alignment for 31 instructions (f32.load, f64.load, i32.load, i32.load16_s, ...), in live code too."
;;! diverges = { mine = "accept" }
;;! rule = "alignment"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.mine = { version = "unknown", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.load: an alignment of 8 is more than the 4 bytes accessed (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid memop alignment: alignment must not be larger than natural (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid memop alignment: alignment must not be larger than natural (at offset 0x1c)" }
(assert_invalid
  (module
    (memory 0)
    (func
      i32.load align=8))
  "alignment must not be larger than natural")
