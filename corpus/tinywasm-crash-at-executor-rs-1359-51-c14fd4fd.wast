;;! format = 1
;;! features = "wasm1,bulk-memory"
;;! status = "confirmed"
;;! signature = "tinywasm/crash/at:executor.rs:1359:51"
;;! severity = "crash"
;;! summary = "tinywasm crashes at executor.rs:1359:51, with memory.init."
;;! diverges = { tinywasm = "crash" }
;;! note = "The source offset of memory.init is unsigned, so this one is out of bounds, and the instruction traps. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "crash", message = "exit status: 101: thread 'main' panicked at executor.rs:1359:51: range start index 18446744073709551609 out of range for slice of length 0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! 
;;! thread 'main' (16355) panicked at tinywasm-0.10.0/src/interpreter/executor.rs:1359:51:
;;! range start index 18446744073709551609 out of range for slice of length 0
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:executor.rs:1359:51"] },
;;! ]
(module
  (memory 1)
  (export "run" (func 0))
  (func (result i64)
    i32.const 0
    i32.const -7
    i32.const 7
    memory.init 0
    i64.const 0)
  (data ""))
(assert_trap (invoke "run") "out of bounds memory access")
