;;! format = 1
;;! features = "wasm1,wide-arithmetic"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:[i64,i64,i64,i64]->[i64,i64]"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of i64.sub128, with the type i64, in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "i64.sub128 takes four operands and gives two. It shares its cause with the other refusal of wide arithmetic. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wasm-interp: module.wasm:0000032: error: type mismatch at end of function, expected [] but got [i64] 0000032: error: EndFunctionBody callback failed" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:i64.sub128", "scaffolding:drop", "type:i64"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.sub128", "value:mutability=1"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.add128", "scaffolding:drop", "type:i64"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.sub128", "instruction:select"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.sub128", "instruction:memory.copy"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:call_indirect", "instruction:i64.sub128"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;! ]
(module
  (type (func (result i64)))
  (type (func (param i64) (result i64)))
  (export "run" (func 1))
  (func (type 1) (param i64) (result i64)
    unreachable
    local.get 0
    local.get 0
    local.get 0
    i64.sub128
    drop)
  (func (type 0) (result i64)
    unreachable))
(assert_trap (invoke "run") "unreachable")
