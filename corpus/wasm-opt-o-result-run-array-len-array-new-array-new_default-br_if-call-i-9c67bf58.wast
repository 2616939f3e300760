;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,simd,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/result/run/array.len+array.new+array.new_default+br_if+call+i32.rotr+i64.gt_u+ref.func+v128.load"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o returns a wrong result for 9 instructions (array.len, array.new, array.new_default, br_if, ...)."
;;! family = "binaryen"
;;! diverges = { wasm-opt-o = "result" }
;;! note = "A br_if that is not taken leaves its operands as they are. Here it has several, of which one is a reference of a narrower type than the label's. The cases with such a branch probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "1" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:array.len", "run:array.new", "run:array.new_default", "run:br_if", "run:call", "run:i32.rotr", "run:i64.gt_u", "run:ref.func", "run:v128.load"] },
;;! ]
(module
  (type (sub (array funcref)))
  (type (sub 0 (array funcref)))
  (memory 1)
  (global (mut i64) i64.const 0)
  (export "run" (func 1))
  (elem func 0)
  (func (param anyref anyref) (result anyref anyref f32 f32 f32 (ref 0) funcref i32)
    (local anyref)
    i32.const 0
    block (result anyref)
      i64.const 0
      i32.const 0
      array.new_default 1
      i32.const 0
      i32.const 0
      global.get 0
      drop
      i32.rotr
      br_if 0
      local.set 2
      i64.const 0
      global.set 0
      local.get 2
      ref.is_null
      i64.extend_i32_u
      i64.sub
      global.set 0
      i32.const 0
      array.new_default 0
    end
    ref.null 0
    f32.const 0x0p+0
    f32.const 0x0p+0
    f32.const 0x0p+0
    ref.null func
    i32.const 1
    array.new 0
    ref.null func
    i32.const 0
    i32.const 0
    v128.load align=1
    i64x2.extract_lane 0
    i64.const 0
    i64.gt_u
    br_if 0
    drop
    drop
    array.len
    i64.extend_i32_u
    global.set 0
    drop
    drop
    drop
    drop
    drop
    array.new_default 0
    i32.const 0
    array.new_default 0
    f32.const 0x0p+0
    f32.const 0x0p+0
    f32.const 0x0p+0
    i32.const 0
    array.new_default 0
    ref.func 0
    i32.const 0)
  (func (result i64)
    i32.const 0
    array.new_default 0
    i32.const 0
    array.new_default 0
    call 0
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    drop
    global.get 0))
(assert_return (invoke "run") (i64.const 1))
