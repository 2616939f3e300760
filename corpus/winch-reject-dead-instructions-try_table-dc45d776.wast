;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "winch/reject/dead/instructions:try_table"
;;! severity = "valid-refused"
;;! summary = "winch refuses a valid module for its use of try_table, in dead code only."
;;! diverges = { winch = "reject" }
;;! note = "A try_table in dead code is valid, and its catch_all may go to the label of a function with no results. Wasmtime 51 compiles it. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! oracles.winch = { version = "49.0.0", verdict = "reject", message = "Compilation error: Winch internal error: Invalid local offset" }
(module
  (func
    unreachable
    try_table (catch_all 0)
    end))
