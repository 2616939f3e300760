;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt-interp/timeout/instructions:br_if+br_on_non_null+call+loop+ref.func"
;;! severity = "crash"
;;! summary = "wabt-interp hangs on a module that has 5 constructs (br_if, br_on_non_null, call, loop, ...)."
;;! nearest = """
;;! - i32.lt_u
;;! + unreachable
;;! """
;;! family = "wabt"
;;! diverges = { wabt-interp = "timeout" }
;;! note = "br_on_non_null returns only the reference, and leaves the local of the caller as it is, so the loop runs once. It probably shares its cause with the wrong result of br_on_non_null. (Model-labelled.)"
;;! generator = "run"
;;! seed = 4113562975
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "timeout" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:br_if", "instruction:br_on_non_null", "instruction:call", "instruction:loop", "instruction:ref.func"] },
;;! ]
(module
  (type (func (result i64)))
  (type (func (result funcref)))
  (type (func (param i32)))
  (export "run" (func 2))
  (elem func 0)
  (func (type 2) (param i32)
    loop
      call 1
      drop
      local.get 0
      i32.const 1
      i32.lt_u
      br_if 0
    end)
  (func (type 1) (result funcref)
    i32.const 0
    ref.func 0
    br_on_non_null 0
    unreachable)
  (func (type 0) (result i64)
    i32.const 1
    call 0
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
