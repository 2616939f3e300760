;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wabt-text/result/run/call+catch+throw+try"
;;! severity = "wrong-result"
;;! summary = "wabt-text returns a wrong result for call, catch, throw and try."
;;! nearest = """
;;! - f32.const 0x1.bp+4
;;! + f32.const 0x0p+0
;;! """
;;! family = "wabt"
;;! diverges = { wabt-text = "result" }
;;! note = "A catch clause starts without the parameters of its try, so the result is the local. (Model-labelled.)"
;;! oracles.cranelift = { version = "51.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "result", message = "1104674816" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:call", "run:catch", "run:throw", "run:try"] },
;;! ]
(module
  (type (func (param f32) (result f32)))
  (type (func))
  (type (func (result i64)))
  (type (func (result f32)))
  (tag (type 1))
  (export "run" (func 1))
  (func (type 3) (result f32)
    (local f32)
    f32.const 0x1.bp+4
    try (type 0) (param f32) (result f32)
      throw 0
    catch 0
      local.get 0
    end)
  (func (type 2) (result i64)
    call 0
    i32.reinterpret_f32
    i64.extend_i32_u))
(assert_return (invoke "run") (i64.const 0))
