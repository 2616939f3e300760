;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "winch/crash/instructions:table.fill"
;;! severity = "crash"
;;! summary = "winch crashes on a module for its use of table.fill, in live code too."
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
;;!   { verdict = "crash", needs = ["instruction:table.fill", "scaffolding:ref.null"], message = "signal-sigsegv" },
;;!   { verdict = "crash", needs = ["instruction:ref.func", "instruction:table.fill"], message = "signal-sigsegv" },
;;! ]
(module
  (table 0 funcref)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i64.const 0
    i64.const 0
    i64.add
    i32.const 0
    ref.null func
    i32.const 0
    table.fill 0
    drop
    drop
    drop
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
