;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "mine/reject/instructions:table.grow"
;;! severity = "valid-refused"
;;! summary = "mine refuses a valid module for its use of table.grow, in live code too."
;;! diverges = { mine = "reject" }
;;! generator = "checklist"
;;! seed = 1
;;! oracles.mine = { version = "unknown", verdict = "reject", message = "no" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
(module definition
  (table 0 funcref)
  (func
    unreachable
    table.grow 0
    unreachable))
