;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/crash/at:value_stack.rs:96:54"
;;! severity = "crash"
;;! summary = "tinywasm crashes at value_stack.rs:96:54, with call and memory.fill."
;;! diverges = { tinywasm = "crash" }
;;! note = "On a 64-bit memory, memory.fill and memory.copy take 64-bit addresses. The cases with these instructions probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "crash", message = "exit status: 101: thread 'main' panicked at value_stack.rs:96:54: internal error: entered unreachable code: ValueStack underflow, this is a bug" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! 
;;! thread 'main' (17647) panicked at tinywasm-0.10.0/src/interpreter/stack/value_stack.rs:96:54:
;;! internal error: entered unreachable code: ValueStack underflow, this is a bug
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:value_stack.rs:96:54"] },
;;! ]
(module
  (memory i64 0)
  (export "run" (func 1))
  (func (param i64 i32) (result i32)
    i32.const 0
    i64.const 0
    i32.const 0
    i64.const 0
    memory.fill)
  (func (result i64)
    i64.const 0
    i32.const 0
    call 0
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
