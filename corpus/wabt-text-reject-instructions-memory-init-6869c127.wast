;;! format = 1
;;! features = "wasm1,bulk-memory,multi-memory,memory64"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:memory.init"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of memory.init, in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "memory.init names the memory first and then the segment. wasm2wat and wat2wasm disagree on that order. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:7:19: error: data_segment variable out of range: 1 (max 1) memory.init 0 1) ^ module.wat:7:5: error: type mismatch in memory.init, expected [i32, i32, i32] but got [i64, i32, i32] memory.init 0 1) ^^^^^^^^^^^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:memory.init", "value:memory-index"], all-probes = true },
;;! ]
(module definition
  (memory 0)
  (memory i64 0)
  (func (param i64 i32)
    local.get 0
    local.get 1
    local.get 1
    memory.init 1 0)
  (data ""))
