;;! format = 1
;;! features = "wasm1,bulk-memory,simd,multi-memory"
;;! status = "confirmed"
;;! signature = "winch/crash/instructions:i32.load+memory.fill+table.copy"
;;! severity = "crash"
;;! summary = "winch crashes on a module that has i32.load, memory.fill and table.copy."
;;! diverges = { winch = "crash" }
;;! note = "table.copy, table.fill and table.init of no elements do nothing, and leave the other operands and the locals as they are. It needs computed values that wait on the stack. The cases with these instructions probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "out of bounds memory access" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "crash", message = "signal: 6 (SIGABRT): at https:/security." }
;;! stderr = """
;;! Wasmtime caught a segfault for a wasm program because the faulting instruction
;;! is allowed to segfault due to how linear memories are implemented. The address
;;! that was accessed, however, is not known to any linear memory in use within this
;;! Store. This may be indicative of a critical bug in Wasmtime's code generation
;;! because all addresses which are known to be reachable from wasm won't reach this
;;! message.
;;! 
;;!     pc:      0x7fbf130d6202
;;!     address: 0x9882
;;! 
;;! This is a possible security issue because WebAssembly has accessed something it
;;! shouldn't have been able to. Other accesses may have succeeded and this one just
;;! happened to be caught. The process will now be aborted to prevent this damage
;;! from going any further and to alert what's going on. If this is a security
;;! issue please reach out to the Wasmtime team via its security policy
;;! at https://bytecodealliance.org/security."""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["instruction:i32.load", "instruction:memory.fill", "instruction:table.copy"], message = "signal-sigabrt-https-security" },
;;!   { verdict = "crash", needs = ["instruction:call", "instruction:i64.load", "instruction:memory.init", "instruction:table.copy"], message = "signal-sigabrt-https-security" },
;;! ]
(module
  (table 0 funcref)
  (memory 0)
  (memory 0)
  (export "run" (func 0))
  (func (result i64)
    (local v128)
    local.get 0
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy
    i32.const 0
    i32.const 0
    i32.const 0
    memory.fill
    i32.const 0
    i32.load align=1
    unreachable))
(assert_trap (invoke "run") "out of bounds memory access")
