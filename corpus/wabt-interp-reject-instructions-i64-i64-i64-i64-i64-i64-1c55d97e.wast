;;! format = 1
;;! features = "wasm1,multi-value,wide-arithmetic"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/instructions:[i64,i64,i64,i64]->[i64,i64]"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its use of i64.add128, in live code too."
;;! family = "wabt"
;;! diverges = { wabt-interp = "reject" }
;;! note = "i64.add128 takes four operands and leaves two. In dead code the missing one has the bottom type. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2580623069
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-interp: module.wasm:0000032: error: type mismatch at end of block, expected [] but got [i64] 0000032: error: OnEndExpr callback failed" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:i64.add128", "type:defined"], message = "wasm-interp-error-type-mismatch-expected-but-got-onendexpr-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.sub128", "value:mutability=1"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;!   { verdict = "reject", needs = ["instruction:i64.add128"], message = "wasm-interp-error-type-mismatch-expected-but-got-endfunctionbody-callback" },
;;! ]
(module
  (type (func (result i64 i64)))
  (type (func (result i64)))
  (export "run" (func 0))
  (func (type 1) (result i64)
    block (type 0) (result i64 i64)
      unreachable
      i64.const 0
      i64.const 0
      i64.const 0
      i64.add128
    end
    unreachable))
