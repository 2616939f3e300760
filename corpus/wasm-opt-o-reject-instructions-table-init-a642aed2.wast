;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/instructions:table.init"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module for its use of table.init, in live code too."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "A segment of function indices has the type (ref func) (Belem, Belemkind). It shares its cause with declarations:function-indices. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] table.init source must have right type for dest, on (table.init $timport$0 $0 (unreachable) (unreachable) (unreachable) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] table.init source must have right type for dest, on (table.init $timport$0 $0 (unreachable) (unreachable) (unreachable) )" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["name:empty@import", "instruction:table.init"], message = "wasm-validator-error-source-must-have-right-type-for-dest" },
;;! ]
(module definition
  (import "" "" (table 0 (ref func)))
  (elem func)
  (func
    unreachable
    table.init 0))
