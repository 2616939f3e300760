;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/crash/at:value_stack.rs:61:19"
;;! severity = "crash"
;;! summary = "tinywasm crashes at value_stack.rs:61:19, with memory.copy."
;;! diverges = { tinywasm = "crash" }
;;! note = "On a 64-bit memory, memory.fill and memory.copy take 64-bit addresses. The cases with these instructions probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "crash", message = "exit status: 101: thread 'main' panicked at value_stack.rs:61:19: index out of bounds: the len is 0 but the index is 0" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! 
;;! thread 'main' (14968) panicked at tinywasm-0.10.0/src/interpreter/stack/value_stack.rs:61:19:
;;! index out of bounds: the len is 0 but the index is 0
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:value_stack.rs:61:19"] },
;;! ]
;; (module
;;   (type (func (result i64)))
;;   (memory i64 0)
;;   (export "run" (func 0))
;;   (func (type 0) (result i64)
;;     (local i32 i32 i32)
;;     i64.const 0
;;     i64.const 0
;;     i64.const 0
;;     memory.copy
;;     local.get 0
;;     drop
;;     i64.const 0
;;   )
;; )
;; Odd bytes:
;;   0x0021  0a 19 01 17 03 01 7f 01 7f 01 7f 42 00 42 00 42 ...: the code section; the text assembles to 0a 15 01 13 01 03 7f 42 00 42 00 42 00 fc 0a 00 ...
(module binary
  "\00\61\73\6d\01\00\00\00\01\05\01\60\00\01\7e\03"
  "\02\01\00\05\03\01\04\00\07\07\01\03\72\75\6e\00"
  "\00\0a\19\01\17\03\01\7f\01\7f\01\7f\42\00\42\00"
  "\42\00\fc\0a\00\00\20\00\1a\42\00\0b")
(assert_return (invoke "run") (i64.const 0))
