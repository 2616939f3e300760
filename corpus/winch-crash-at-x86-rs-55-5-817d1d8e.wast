;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "winch/crash/at:x86.rs:55:5"
;;! severity = "crash"
;;! summary = "winch crashes at x86.rs:55:5, with 6 instructions (call, f64.abs, global.get, if, ...)."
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
;;! oracles.winch = { version = "51.0.0", verdict = "crash", message = "signal: 6 (SIGABRT): thread '<unnamed>' panicked at crates/unwinder/src/arch/x86.rs:55:5: assertion `left == right` failed: stack should always be aligned to 16" }
;;! stderr = """
;;! 
;;! thread '<unnamed>' (26999) panicked at crates/unwinder/src/arch/x86.rs:55:5:
;;! assertion `left == right` failed: stack should always be aligned to 16
;;!   left: 8
;;!  right: 0
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:x86.rs:55:5"] },
;;! ]
(module
  (table 1 funcref)
  (global i32 i32.const 0)
  (export "run" (func 2))
  (func (param i32 f64) (result f64 f64)
    f64.const 0x0p+0
    f32.const 0x0p+0
    call 1)
  (func (param f32) (result f64)
    f64.const 0x0p+0
    f64.abs
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy
    i32.const 0
    table.get 0
    global.get 0
    if
      f32.const 0x0p+0
      call 1
      drop
    end
    drop)
  (func (result i64)
    i32.const 0
    f64.const 0x0p+0
    call 0
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
