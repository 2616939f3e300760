;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "jsc-omg/timeout/instructions:array.len+array.new+br_if+call+loop+struct.new"
;;! severity = "crash"
;;! summary = "jsc-omg hangs on a module that has 6 constructs (array.len, array.new, br_if, call, ...)."
;;! nearest = """
;;! - drop
;;! + unreachable
;;! """
;;! family = "jsc"
;;! diverges = { jsc-omg = "timeout" }
;;! note = "The local that br_if tests is 0, so the loop runs once and run returns 0. The tier BBQ returns that. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1209581739
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.jsc-omg = { version = "bun 1.5.0", verdict = "timeout" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:array.len", "instruction:array.new", "instruction:br_if", "instruction:call", "instruction:loop", "instruction:struct.new"] },
;;! ]
(module
  (type (array i32))
  (type (struct (field i32) (field i32) (field f32)))
  (type (func (result i64)))
  (type (func (param (ref 0))))
  (export "run" (func 1))
  (func (type 3) (param (ref 0))
    (local (ref null 0) i32)
    loop
      local.get 0
      i32.const 0
      local.get 0
      array.len
      f32.const 0x0p+0
      struct.new 1
      drop
      local.set 1
      local.get 1
      array.len
      local.get 2
      br_if 0
      drop
    end)
  (func (type 2) (result i64)
    i32.const 0
    i32.const 0
    array.new 0
    call 0
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
