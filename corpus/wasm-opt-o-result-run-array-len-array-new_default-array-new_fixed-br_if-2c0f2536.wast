;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/result/run/array.len+array.new_default+array.new_fixed+br_if+call+loop+ref.func+return_call_ref"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o returns a wrong result for 8 instructions (array.len, array.new_default, array.new_fixed, br_if, ...)."
;;! family = "binaryen"
;;! diverges = { wasm-opt-o = "result" }
;;! note = "A br_if that is not taken leaves its operands as they are. Here it has several, of which one is a reference of a narrower type than the label's. The cases with such a branch probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "3" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "3" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "3" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:array.len", "run:array.new_default", "run:array.new_fixed", "run:br_if", "run:call", "run:loop", "run:ref.func", "run:return_call_ref"] },
;;! ]
(module
  (type (func (param funcref nullexternref funcref) (result i32)))
  (type (array f32))
  (type (func (result i64)))
  (type (func (param funcref) (result i32)))
  (type (func (param (ref 1)) (result funcref anyref f32 anyref arrayref f32)))
  (global (mut i64) i64.const 0)
  (export "run" (func 3))
  (elem func 1 2)
  (func (type 3) (param funcref) (result i32)
    i32.const 0
    array.new_default 1
    call 2
    drop
    array.len
    i64.extend_i32_u
    global.set 0
    ref.null func
    ref.null noextern
    ref.null func
    ref.func 1
    return_call_ref 0)
  (func (type 0) (param funcref nullexternref funcref) (result i32)
    i32.const 0)
  (func (type 4) (param (ref 1)) (result funcref anyref f32 anyref arrayref f32)
    (local i32)
    i32.const 1
    local.set 1
    loop (result funcref)
      ref.null func
    end
    ref.null func
    local.get 0
    f32.const 0x0p+0
    f32.const 0x0p+0
    array.new_fixed 1 1
    f32.const 0x0p+0
    f32.const 0x0p+0
    f32.const 0x0p+0
    array.new_fixed 1 3
    f32.const 0x0p+0
    local.get 1
    br_if 0
    i32.reinterpret_f32
    i64.extend_i32_u
    global.set 0
    drop
    drop
    drop
    drop
    drop
    ref.null 1
    f32.const 0x0p+0
    ref.null 1
    ref.null 1
    f32.const 0x0p+0)
  (func (type 2) (result i64)
    ref.func 1
    call 0
    ref.func 2
    ref.null noextern
    ref.null func
    call 1
    drop
    drop
    global.get 0))
(assert_return (invoke "run") (i64.const 3))
