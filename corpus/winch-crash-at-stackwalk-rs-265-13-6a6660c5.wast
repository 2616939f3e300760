;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "winch/crash/at:stackwalk.rs:265:13"
;;! severity = "crash"
;;! summary = "winch crashes at stackwalk.rs:265:13, with table.fill."
;;! diverges = { winch = "crash" }
;;! note = "table.copy, table.fill and table.init of no elements do nothing, and leave the other operands and the locals as they are. It needs computed values that wait on the stack. The cases with these instructions probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "crash", message = "signal: 6 (SIGABRT): thread '<unnamed>' panicked at crates/unwinder/src/stackwalk.rs:265:13: note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace" }
;;! stderr = """
;;! 
;;! thread '<unnamed>' (31722) panicked at crates/unwinder/src/stackwalk.rs:265:13:
;;! 0x7fff00000000 > 0x7ffff7538530
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:stackwalk.rs:265:13"] },
;;! ]
(module
  (table 0 funcref)
  (export "run" (func 0))
  (func (result i64)
    (local f32)
    i64.const 0
    i64.eqz
    i32.const 0
    i32.eqz
    i32.const 0
    i32.eqz
    i32.const 0
    i32.eqz
    i64.const 0
    i64.eqz
    i32.const 0
    ref.null func
    i32.const 0
    table.fill 0
    f32.const 0x0p+0
    local.set 0
    unreachable))
(assert_trap (invoke "run") "unreachable")
