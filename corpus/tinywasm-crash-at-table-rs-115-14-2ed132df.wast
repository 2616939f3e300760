;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/crash/at:table.rs:115:14"
;;! severity = "crash"
;;! summary = "tinywasm crashes at table.rs:115:14, with memory.copy, ref.func, select and table.fill."
;;! nearest = """
;;! - i32.const 1
;;! + i32.const 0
;;! """
;;! diverges = { tinywasm = "crash" }
;;! note = "The module only traps at its unreachable. The operands of memory.copy are 64-bit addresses here, which probably leaves a wrong stack for table.fill. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2321796786
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "crash", message = "exit status: 101: thread 'main' panicked at table.rs:115:14: error initializing table: function not found. This should have been caught by the validator" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! 
;;! thread 'main' (818) panicked at tinywasm-0.10.0/src/store/table.rs:115:14:
;;! error initializing table: function not found. This should have been caught by the validator
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:table.rs:115:14"] },
;;! ]
(module
  (table 0 funcref)
  (memory i64 0)
  (export "run" (func 0))
  (func (result i64)
    (local i32)
    i32.const 1
    i32.const 0
    i32.const 0
    ref.null func
    ref.func 0
    i32.const 0
    select (result funcref)
    i32.const 0
    i64.const 0
    i64.const 0
    i64.const 0
    memory.copy
    table.fill 0
    unreachable))
(assert_trap (invoke "run") "unreachable")
