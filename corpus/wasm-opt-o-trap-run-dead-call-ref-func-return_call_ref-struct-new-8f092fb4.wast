;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/trap/run/dead/call+ref.func+return_call_ref+struct.new"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o traps wrongly for call, ref.func, return_call_ref and struct.new, in dead code only."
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
;;!   { verdict = "trap", needs = ["run:call", "run:ref.func", "run:return_call_ref", "run:struct.new", "code:dead"] },
;;! ]
(module
  (type (struct))
  (type (func (param i32) (result anyref f32)))
  (type (func (param i32 i32 i32)))
  (type (func (result i64)))
  (type (func (result anyref f32)))
  (export "run" (func 2))
  (elem func 1)
  (func (type 4) (result anyref f32)
    i32.const 0
    ref.func 1
    return_call_ref 1
    i32.const 0
    block (type 2) (param i32 i32 i32)
      drop
      drop
      drop
    end)
  (func (type 1) (param i32) (result anyref f32)
    struct.new 0
    f32.const 0x0p+0)
  (func (type 3) (result i64)
    call 0
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
