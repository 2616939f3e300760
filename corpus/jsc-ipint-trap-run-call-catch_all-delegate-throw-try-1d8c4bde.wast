;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc-ipint/trap/run/call+catch_all+delegate+throw+try"
;;! severity = "wrong-result"
;;! summary = "jsc-ipint traps wrongly for 5 instructions (call, catch_all, delegate, throw, ...)."
;;! nearest = """
;;! - call 0
;;! + i32.const 0
;;! """
;;! family = "jsc"
;;! diverges = { jsc-ipint = "trap" }
;;! note = "delegate 0 throws again inside the middle try, which has no handler, so the outer catch_all takes the exception. (Model-labelled.)"
;;! generator = "run"
;;! seed = 51694137
;;! oracles.cranelift = { version = "51.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc-ipint = { version = "bun 1.5.0", verdict = "trap", message = "uncaught exception" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:call", "run:catch_all", "run:delegate", "run:throw", "run:try"] },
;;!   { verdict = "trap", needs = ["run:call", "run:catch", "run:delegate", "run:throw", "run:try"] },
;;! ]
(module
  (tag)
  (export "run" (func 1))
  (func (result i32)
    try (result i32)
      i32.const 0
      try (result i32)
        try (result i32)
          throw 0
        delegate 0
      end
      drop
    catch_all
      i32.const 0
    end)
  (func (result i64)
    call 0
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
