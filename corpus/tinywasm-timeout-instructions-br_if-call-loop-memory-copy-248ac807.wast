;;! format = 1
;;! features = "wasm1,bulk-memory,multi-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/timeout/instructions:br_if+call+loop+memory.copy"
;;! severity = "crash"
;;! summary = "tinywasm hangs on a module that has br_if, call, loop and memory.copy."
;;! nearest = """
;;! - (export \"run\" (func 1))
;;! + (export \"run\" (func 0))
;;! """
;;! diverges = { binaryen = "crash", tinywasm = "timeout" }
;;! note = "The local is zero, so the loop runs once. The memory.copy before it is between memories of different address types. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2321796786
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: wasm.getMemory(curr->destMemory)->addressType == wasm.getMemory(curr->sourceMemory)->addressType, at: child-typer.h,294,visitMemoryCopy). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "timeout" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:br_if", "instruction:call", "instruction:loop", "instruction:memory.copy"] },
;;! ]
(module
  (memory 0)
  (memory i64 0)
  (export "run" (func 1))
  (func
    (local i32)
    i32.const 0
    i64.const 0
    i32.const 0
    memory.copy 0 1
    loop (result i32)
      i32.const 1
      local.get 0
      br_if 0
    end
    drop)
  (func (result i64)
    call 0
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
