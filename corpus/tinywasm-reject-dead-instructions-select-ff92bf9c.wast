;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "tinywasm/reject/dead/instructions:select"
;;! severity = "valid-refused"
;;! summary = "tinywasm refuses a valid module for its use of select, in dead code only."
;;! diverges = { tinywasm = "reject" }
;;! note = "In dead code select may give any number type, so local.set can take its result as an i64. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "reject", message = "unknown error: logical operand width mismatch" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:select", "code:dead", "type:i64"], message = "unknown-error-logical-operand-width-mismatch" },
;;!   { verdict = "reject", needs = ["instruction:select", "code:dead"], message = "unknown-error-logical-operand-width-mismatch" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-type-mismatch-select-dead-da70d621",
;;! ]
(module
  (func (param i64)
    unreachable
    select
    local.set 0))
