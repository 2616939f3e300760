;;! format = 1
;;! features = "wasm1,bulk-memory,multi-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/result/run/memory.copy"
;;! severity = "wrong-result"
;;! summary = "tinywasm returns a wrong result for memory.copy."
;;! diverges = { binaryen = "crash", tinywasm = "result" }
;;! note = "On a 64-bit memory, memory.fill and memory.copy take 64-bit addresses. It probably shares its cause with the crashes in value_stack.rs. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: wasm.getMemory(curr->destMemory)->addressType == wasm.getMemory(curr->sourceMemory)->addressType, at: child-typer.h,294,visitMemoryCopy). Build with -sASSERTIONS for more info." }
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "result", message = "24" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:memory.copy"] },
;;! ]
(module
  (memory i64 1)
  (memory 1)
  (export "run" (func 0))
  (func (result i64)
    (local i32)
    i32.const 0
    i64.const 1
    i32.const 1
    memory.copy 1 0
    i32.const 0
    i64.load 1 align=1)
  (data (i64.const 0) "\18"))
(assert_return (invoke "run") (i64.const 0))
