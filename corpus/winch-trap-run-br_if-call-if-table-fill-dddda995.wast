;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "winch/trap/run/br_if+call+if+table.fill"
;;! severity = "wrong-result"
;;! summary = "winch traps wrongly for br_if, call, if and table.fill."
;;! diverges = { winch = "trap" }
;;! note = "table.copy, table.fill and table.init leave the other operands and the locals as they are, so nothing here traps. It probably shares its cause with the crashes with these instructions. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.winch = { version = "51.0.0", verdict = "trap", message = "wasm trap: wasm `unreachable` instruction executed" }
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:br_if", "run:call", "run:if", "run:table.fill"] },
;;!   { verdict = "trap", needs = ["run:table.fill"] },
;;! ]
(module
  (table 0 funcref)
  (export "run" (func 1))
  (func (param funcref f64 f64) (result funcref i32)
    (local i32)
    i32.const 1
    local.set 3
    ref.null func
    i32.const 0
    i32.const 0
    br_if 0
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    i32.const 0
    i32.add
    i32.const 0
    ref.null func
    i32.const 0
    table.fill 0
    local.get 3
    if (result f32)
      f32.const 0x0p+0
    else
      unreachable
    end
    drop
    drop
    drop
    drop
    drop)
  (func (result i64)
    ref.null func
    f64.const 0x0p+0
    f64.const 0x0p+0
    call 0
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
