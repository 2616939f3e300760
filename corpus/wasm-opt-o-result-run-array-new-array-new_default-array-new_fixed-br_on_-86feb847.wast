;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/result/run/array.new+array.new_default+array.new_fixed+br_on_null+call+struct.new"
;;! severity = "wrong-result"
;;! summary = "wasm-opt-o returns a wrong result for 6 instructions (array.new, array.new_default, array.new_fixed, br_on_null, ...)."
;;! family = "binaryen"
;;! diverges = { wasm-opt-o = "result" }
;;! note = "A br_on_null that is not taken leaves its other operands as they are. It probably shares its cause with the cases of a br_if with several operands. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "result", message = "1" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:array.new", "run:array.new_default", "run:array.new_fixed", "run:br_on_null", "run:call", "run:struct.new"] },
;;! ]
(module
  (type (array i64))
  (type (array i32))
  (type (struct))
  (global (mut i64) i64.const 0)
  (export "run" (func 1))
  (func (param anyref) (result i64 i64 (ref eq) i64)
    i64.const 0
    i64.const 0
    struct.new 2
    i64.const 0
    i32.const 0
    i64.const 1
    i64.const 0
    struct.new 2
    i64.const 0
    i32.const 0
    array.new_default 0
    br_on_null 0
    drop
    drop
    drop
    drop
    drop
    i32.const 0
    array.new 1
    br_on_null 0
    drop
    drop
    drop
    drop
    global.set 0
    i64.const 0
    i64.const 0
    i64.const 0
    array.new_fixed 0 1
    i64.const 0)
  (func (result i64)
    i32.const 0
    array.new_default 0
    call 0
    drop
    drop
    drop
    drop
    global.get 0))
(assert_return (invoke "run") (i64.const 0))
