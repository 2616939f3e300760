;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/trap/run/array.get+array.new_default+array.new_fixed+br_if+ref.cast"
;;! severity = "wrong-result"
;;! summary = "wasm-opt traps wrongly for 5 instructions (array.get, array.new_default, array.new_fixed, br_if, ...)."
;;! family = "binaryen"
;;! diverges = { wasm-opt = "trap" }
;;! note = "A br_if that is not taken leaves its operands as they are. Here it has several, of which one is a reference of a narrower type than the label's. The cases with such a branch probably share one cause. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "trap", message = "array element access out of bounds" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:array.get", "run:array.new_default", "run:array.new_fixed", "run:br_if", "run:ref.cast"] },
;;!   { verdict = "trap", needs = ["run:array.get", "run:array.new", "run:array.new_fixed", "run:br_if", "run:ref.cast"] },
;;!   { verdict = "trap", needs = ["run:array.get_u", "run:array.new_default", "run:array.new_fixed", "run:br_if"] },
;;!   { verdict = "result", needs = ["run:array.len", "run:array.new", "run:array.new_default", "run:array.new_fixed", "run:br", "run:br_if", "run:ref.cast"] },
;;!   { verdict = "result", needs = ["run:array.len", "run:array.new", "run:array.new_default", "run:array.new_fixed", "run:br_if", "run:call", "run:struct.new"] },
;;!   { verdict = "result", needs = ["run:array.new_default", "run:array.new_fixed", "run:br_if", "run:call", "run:ref.cast", "run:ref.i31", "run:struct.get_u", "run:struct.new"] },
;;!   { verdict = "result", needs = ["run:array.len", "run:array.new", "run:array.new_default", "run:br_if"] },
;;!   { verdict = "result", needs = ["run:array.new_default", "run:br", "run:br_if", "run:struct.get_u", "run:struct.new", "run:struct.new_default"] },
;;!   { verdict = "result", needs = ["run:br", "run:br_if", "run:ref.i31", "run:struct.get", "run:struct.new"] },
;;!   { verdict = "trap", needs = ["run:array.get", "run:array.new", "run:array.new_default", "run:array.new_fixed", "run:br_if", "run:struct.new"] },
;;! ]
(module
  (type (array i32))
  (type (func (result anyref i64 anyref)))
  (type (func (result i64)))
  (export "run" (func 0))
  (func (type 2) (result i64)
    (local (ref 0))
    i32.const 1
    array.new_default 0
    local.set 0
    block (type 1) (result anyref i64 anyref)
      array.new_fixed 0 0
      i64.const 0
      local.get 0
      i32.const 0
      br_if 0
    end
    ref.cast (ref 0)
    i32.const 0
    array.get 0
    drop
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
