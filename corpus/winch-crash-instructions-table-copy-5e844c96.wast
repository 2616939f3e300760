;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "winch/crash/instructions:table.copy"
;;! severity = "crash"
;;! summary = "winch crashes on a module for its use of table.copy, with the type i64, in live code too."
;;! diverges = { winch = "crash" }
;;! note = "table.copy, table.fill and table.init of no elements do nothing, and leave the other operands and the locals as they are. It needs computed values that wait on the stack. The cases with these instructions probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "crash", message = "signal: 11 (SIGSEGV)" }
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["instruction:table.copy", "scaffolding:i64.const", "type:i64"], message = "signal-sigsegv" },
;;! ]
(module
  (table 0 funcref)
  (export "run" (func 0))
  (func (result i64)
    i64.const 0
    i64.const 0
    i64.add
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy))
(assert_return (invoke "run") (i64.const 0))
