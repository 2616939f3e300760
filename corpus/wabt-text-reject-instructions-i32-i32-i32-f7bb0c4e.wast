;;! format = 1
;;! features = "wasm1,extended-const"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:[i32,i32]->[i32]"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of i32.add, i32.mul and i32.sub, in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "A constant expression may have several instructions, and wat2wasm must read what wasm2wat writes. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:3:5: error: unexpected token i32.const, expected ). i32.const 0 ^^^^^^^^^ module.wat:4:14: error: unexpected token ), expected EOF. i32.add))) ^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["constant:i32.add"], all-probes = true },
;;! ]
(module definition
  (global i32 i32.const 0 i32.const 0 i32.add))
