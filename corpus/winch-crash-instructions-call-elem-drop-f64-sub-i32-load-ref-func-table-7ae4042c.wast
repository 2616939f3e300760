;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "winch/crash/instructions:call+elem.drop+f64.sub+i32.load+ref.func+table.copy"
;;! severity = "crash"
;;! summary = "winch crashes on a module that has 6 constructs (call, elem.drop, f64.sub, i32.load, ...)."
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
;;!     pc:      0x7fc7b107d305
;;!     address: 0x5f1
;;! 
;;! This is a possible security issue because WebAssembly has accessed something it
;;! shouldn't have been able to. Other accesses may have succeeded and this one just
;;! happened to be caught. The process will now be aborted to prevent this damage
;;! from going any further and to alert what's going on. If this is a security
;;! issue please reach out to the Wasmtime team via its security policy
;;! at https://bytecodealliance.org/security."""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["instruction:call", "instruction:elem.drop", "instruction:f64.sub", "instruction:i32.load", "instruction:ref.func", "instruction:table.copy"], message = "signal-sigabrt-https-security" },
;;! ]
(module
  (table 0 funcref)
  (memory 0)
  (global f64 f64.const 0x0p+0)
  (export "run" (func 2))
  (elem func 1)
  (func (param f64 i64 i64) (result i64)
    (local i32 i64)
    i32.const 0
    i32.eqz
    f64.const 0x0p+0
    f64.const 0x0p+0
    f64.sub
    local.get 0
    i64.const 0
    i64.const 0
    i64.add
    i64.const 0
    i64.const 0
    i64.add
    call 1
    unreachable)
  (func (param f64 i64 i64) (result i64)
    i64.const 0
    i64.const 0
    i64.add
    i64.const 0
    i64.const 0
    i64.add
    ref.func 1
    i32.const 0
    i32.const 0
    i32.const 0
    table.copy
    drop
    elem.drop 0
    drop
    i32.const 0
    i32.load align=1
    drop)
  (func (result i64)
    global.get 0
    i64.const 0
    i64.const 0
    call 0))
(assert_trap (invoke "run") "out of bounds memory access")
