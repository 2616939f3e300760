;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/result/run/br+br_if+struct.get+struct.new+struct.new_default"
;;! severity = "wrong-result"
;;! summary = "wasm-opt returns a wrong result for 5 instructions (br, br_if, struct.get, struct.new, ...)."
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
;;!   { verdict = "result", needs = ["run:br", "run:br_if", "run:struct.get", "run:struct.new", "run:struct.new_default"] },
;;!   { verdict = "result", needs = ["run:array.get", "run:array.new", "run:array.new_default", "run:array.new_fixed", "run:br_if"] },
;;! ]
(module
  (type (struct (field i64)))
  (type (func (result anyref (ref 0))))
  (type (func (result i64)))
  (export "run" (func 0))
  (func (type 2) (result i64)
    (local (ref 0))
    struct.new_default 0
    local.set 0
    block (type 1) (result anyref (ref 0))
      local.get 0
      i64.const 1
      struct.new 0
      i32.const 0
      br_if 0
    end
    struct.get 0 0
    br 0))
(assert_return (invoke "run") (i64.const 1))
