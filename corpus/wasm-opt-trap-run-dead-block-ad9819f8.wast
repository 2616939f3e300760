;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "wasm-opt/trap/run/dead/block"
;;! severity = "wrong-result"
;;! summary = "wasm-opt traps where it must return, when dead code has `block`; it is right once that code is removed."
;;! family = "binaryen"
;;! diverges = { wasm-opt = "trap" }
;;! note = "The block with parameters is never reached, so run returns 0. It probably shares its cause with run/dead/if. (Model-labelled.)"
;;! generator = "run"
;;! seed = 4113551596
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:br", "code:dead"] },
;;! ]
(module
  (type (func (param i64 i32 i32) (result i64)))
  (type (func (result i64)))
  (export "run" (func 0))
  (func (type 1) (result i64)
    block
      br 0
      i32.const 0
      block (type 0) (param i64 i32 i32) (result i64)
        drop
        drop
      end
      drop
    end
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
