;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,simd"
;;! status = "confirmed"
;;! signature = "winch/crash/at:stackwalk.rs:234:9"
;;! severity = "crash"
;;! summary = "winch crashes at stackwalk.rs:234:9, with call, f64.abs, ref.func and table.fill."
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
;;! oracles.winch = { version = "51.0.0", verdict = "crash", message = "signal: 6 (SIGABRT): thread '<unnamed>' panicked at crates/unwinder/src/stackwalk.rs:234:9: note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace" }
;;! stderr = """
;;! 
;;! thread '<unnamed>' (530) panicked at crates/unwinder/src/stackwalk.rs:234:9:
;;! 0x7ffed59d49d0 > 0x7ffeff800000
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:stackwalk.rs:234:9"] },
;;! ]
(module
  (type (func (result i64)))
  (type (func (param funcref) (result i32 i32)))
  (table 0 funcref)
  (export "run" (func 1))
  (elem func 0)
  (func (type 1) (param funcref) (result i32 i32)
    (local v128)
    f64.const 0x0p+0
    f64.abs
    i64.const 0
    i64.eqz
    ref.func 0
    f64.const 0x0p+0
    f64.abs
    ref.func 0
    local.get 0
    ref.func 0
    ref.func 0
    ref.func 0
    ref.func 0
    i32.const 0
    ref.null func
    i32.const 0
    table.fill 0
    v128.const i32x4 0x00000000 0x00000000 0x00000000 0xff800000
    local.set 1
    unreachable)
  (func (type 0) (result i64)
    ref.null func
    call 0
    drop
    drop
    i64.const 0))
(assert_trap (invoke "run") "unreachable")
