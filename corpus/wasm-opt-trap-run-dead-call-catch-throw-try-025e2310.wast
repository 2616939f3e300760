;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wasm-opt/trap/run/dead/call+catch+throw+try"
;;! severity = "wrong-result"
;;! summary = "wasm-opt traps wrongly for call, catch, throw and try, in dead code only."
;;! nearest = """
;;! - call 0
;;! + i32.const 0
;;! """
;;! family = "binaryen"
;;! diverges = { wasm-opt = "trap" }
;;! note = "The catch clause handles the exception, and the dead block with parameters never runs. (Model-labelled.)"
;;! generator = "run"
;;! seed = 3907546557
;;! oracles.cranelift = { version = "51.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:call", "run:catch", "run:throw", "run:try", "code:dead"] },
;;!   { verdict = "trap", needs = ["run:call", "run:catch_all", "run:throw", "run:try", "code:dead"] },
;;!   { verdict = "trap", needs = ["run:catch_all", "run:throw", "run:try", "code:dead"] },
;;! ]
(module
  (type (func))
  (type (func (result i64)))
  (type (func (param i32 i32 i32) (result i32)))
  (type (func (result i32)))
  (tag (type 0))
  (export "run" (func 1))
  (func (type 3) (result i32)
    try (result i32)
      throw 0
      i32.const 0
      block (type 2) (param i32 i32 i32) (result i32)
        drop
        drop
      end
    catch 0
      i32.const 0
    end)
  (func (type 1) (result i64)
    call 0
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
