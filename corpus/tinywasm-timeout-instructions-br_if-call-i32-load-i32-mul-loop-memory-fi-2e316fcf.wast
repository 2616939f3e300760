;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/timeout/instructions:br_if+call+i32.load+i32.mul+loop+memory.fill"
;;! severity = "crash"
;;! summary = "tinywasm hangs on a module that has 6 constructs (br_if, call, i32.load, i32.mul, ...)."
;;! diverges = { tinywasm = "timeout" }
;;! note = "On a 64-bit memory, memory.fill and memory.copy take 64-bit addresses. It probably shares its cause with the crashes in value_stack.rs. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "timeout" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:br_if", "instruction:call", "instruction:i32.load", "instruction:i32.mul", "instruction:loop", "instruction:memory.fill"] },
;;!   { verdict = "timeout", needs = ["instruction:br_if", "instruction:call", "instruction:i32.load", "instruction:loop", "instruction:memory.fill"] },
;;! ]
(module
  (memory i64 1)
  (export "run" (func 1))
  (func (param i32) (result i64 i32 i32 i32 i32 i32 i32)
    (local i32)
    i64.const 0
    i32.const 33
    i64.const 4
    memory.fill
    loop
      i64.const 0
      i32.load align=1
      i32.const 517922527
      i32.add
      i32.const 4
      i32.mul
      br_if 0
    end
    unreachable)
  (func (result i64)
    i32.const 0
    call 0
    drop
    drop
    drop
    drop
    drop
    drop))
(assert_trap (invoke "run") "unreachable")
