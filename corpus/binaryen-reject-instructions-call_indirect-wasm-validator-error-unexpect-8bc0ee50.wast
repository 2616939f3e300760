;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/reject/instructions:call_indirect/wasm-validator-error-unexpected-false-indirect-table-must-be-type"
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/call_indirect and Instr_ok/return_call_indirect take a table of any subtype of funcref. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/binaryen/issues/8710"
;;! upstream-state = "reported"
;;! generator = "laws"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: call-indirect table must be of function type., on (call_indirect $0 (type $func.0) (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:call_indirect"], message = "wasm-validator-error-unexpected-false-indirect-table-must-type" },
;;!   { verdict = "reject", needs = ["instruction:return_call_indirect"], message = "wasm-validator-error-unexpected-false-indirect-table-must-type" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-call-table-call_indirect-3d2839bd",
;;!   "reject valid-call-table-call_indirect-5a8cd6f5",
;;!   "reject valid-call-table-call_indirect-dead-d794c5f5",
;;!   "reject valid-call-table-return_call_indirect-1a9792e4",
;;!   "reject valid-call-table-return_call_indirect-dead-979f61e5",
;;! ]
(module definition
  (type (func))
  (type (func (param i32)))
  (table 0 nullfuncref)
  (func (type 1) (param i32)
    local.get 0
    call_indirect (type 0)))
