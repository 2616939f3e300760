;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/instructions:table.init/writes-invalid-module-compiling-failed-table-not-super-type"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its use of table.init, in live code too."
;;! family = "binaryen"
;;! diverges = { wasm-opt = "reject" }
;;! note = "The segment has the type nullfuncref, which Binaryen writes back as funcref. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 3829621036
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "it writes an invalid module: Compiling function #0 failed: table 1 is not a super-type of funcref @+48" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:table.init", "value:segment=6"], message = "writes-invalid-module-compiling-failed-table-not-super-type" },
;;! ]
(module definition
  (table 0 funcref)
  (table 0 nullfuncref)
  (elem (table 0) (i32.const 0) nullfuncref)
  (func
    i32.const 0
    i32.const 0
    i32.const 0
    table.init 1 0))
