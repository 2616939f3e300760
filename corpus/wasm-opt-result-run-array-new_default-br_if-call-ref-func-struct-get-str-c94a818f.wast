;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/result/run/array.new_default+br_if+call+ref.func+struct.get+struct.new"
;;! severity = "wrong-result"
;;! summary = "wasm-opt returns a wrong result for 6 instructions (array.new_default, br_if, call, ref.func, ...)."
;;! family = "binaryen"
;;! diverges = { wasm-opt = "result" }
;;! note = "A br_if that is not taken leaves its operands as they are. Here it has several, of which one is a reference of a narrower type than the label's. The cases with such a branch probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:array.new_default", "run:br_if", "run:call", "run:ref.func", "run:struct.get", "run:struct.new"] },
;;! ]
(module
  (type (struct (field funcref) (field anyref)))
  (type (array i32))
  (type (func))
  (type (func (result i64)))
  (type (func (param (ref 0)) (result anyref (ref 0) f32)))
  (global (mut i64) i64.const 0)
  (export "run" (func 2))
  (elem func 1)
  (func (type 2)
    ref.null func
    i32.const 0
    array.new_default 1
    struct.new 0
    call 1
    drop
    drop
    drop)
  (func (type 4) (param (ref 0)) (result anyref (ref 0) f32)
    (local (ref null 0))
    ref.null func
    local.get 0
    struct.new 0
    local.get 0
    ref.func 1
    i32.const 0
    array.new_default 1
    struct.new 0
    local.get 0
    f32.const 0x0p+0
    i32.const 0
    br_if 0
    drop
    local.set 1
    drop
    local.get 1
    struct.get 0 0
    ref.is_null
    i64.extend_i32_u
    global.set 0
    f32.const 0x0p+0)
  (func (type 3) (result i64)
    call 0
    global.get 0))
(assert_return (invoke "run") (i64.const 1))
