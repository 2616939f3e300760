;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/encoding/custom:linking"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its custom section linking, which may hold anything."
;;! family = "wabt"
;;! diverges = { wabt = "reject", wabt-interp = "reject" }
;;! note = "An error in a custom section must not make a module invalid (Binary Format, Custom Section). (Model-labelled.)"
;;! generator = "laws"
;;! seed = 2580623069
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000013: error: invalid linking metadata version: 0" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-validate: 0000013: error: invalid linking metadata version: 0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:linking", "section:custom"] },
;;! ]
(module
  (@custom "linking" (before first) "\00"))
