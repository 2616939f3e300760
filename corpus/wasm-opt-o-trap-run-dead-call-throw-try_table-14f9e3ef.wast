;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/trap/run/dead/call+throw+try_table"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o traps wrongly for call, throw and try_table, in dead code only."
;;! family = "binaryen"
;;! diverges = { wasm-opt-o = "trap" }
;;! note = "The block or the if with parameters is never reached, so run returns. It probably shares its cause with run/dead/block. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:call", "run:throw", "run:try_table", "code:dead"] },
;;!   { verdict = "trap", needs = ["run:catch", "run:throw", "run:try", "code:dead"] },
;;! ]
(module
  (type (func))
  (type (func (result exnref)))
  (type (func (param i32 i32 i32)))
  (type (func (result i64)))
  (tag (type 0))
  (export "run" (func 1))
  (func (type 1) (result exnref)
    try_table (type 1) (result exnref) (catch_all_ref 0)
      throw 0
      i32.const 0
      block (type 2) (param i32 i32 i32)
        drop
        drop
        drop
      end
    end)
  (func (type 3) (result i64)
    call 0
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
