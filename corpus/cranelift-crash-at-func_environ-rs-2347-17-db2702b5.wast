;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,tail-call,function-references,gc"
;;! status = "confirmed"
;;! signature = "cranelift/crash/at:func_environ.rs:2347:17"
;;! severity = "crash"
;;! summary = "cranelift crashes at func_environ.rs:2347:17, on a module with return_call_indirect."
;;! diverges = { binaryen = "reject", cranelift = "crash" }
;;! note = "Instr_ok/return_call_indirect takes any table whose type matches funcref, as (ref nofunc) does. A compiler must not abort. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: call-indirect table must be of function type., on (return_call_indirect $timport$0 (type $func.0) (i32.const 0) )" }
;;! oracles.cranelift = { version = "51.0.0", verdict = "crash", message = "signal: 6 (SIGABRT): thread '<unnamed>' panicked at crates/cranelift/src/func_environ.rs:2347:17: assertion failed: table.ref_type.nullable" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! stderr = """
;;! 
;;! thread '<unnamed>' (30739) panicked at crates/cranelift/src/func_environ.rs:2347:17:
;;! assertion failed: table.ref_type.nullable
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:func_environ.rs:2347:17"] },
;;! ]
(module definition
  (import "" "" (table 0 (ref nofunc)))
  (func
    i32.const 0
    return_call_indirect))
