;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,tail-call,memory64"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:call_indirect/writes-module-that-breaks-the-rule-type-mismatch"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of return_call_indirect, in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "return_call_indirect is typed by the table that it names. The round trip seems to lose that table's index. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "writes a module that breaks the rule type-mismatch" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["name:empty@import", "instruction:return_call_indirect"], message = "writes-module-that-breaks-the-rule-type-mismatch" },
;;! ]
(module definition
  (import "" "" (table i64 0 funcref))
  (table 0 funcref)
  (func
    i32.const 0
    return_call_indirect 1))
