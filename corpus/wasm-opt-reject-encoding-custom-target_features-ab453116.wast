;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/encoding/custom:target_features"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its custom section target_features, which may hold anything."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wabt = "reject", wasm-opt = "reject" }
;;! note = "An error in a custom section must not make a module invalid (Binary Format, Custom Section). (Model-labelled.)"
;;! generator = "laws"
;;! seed = 3829621036
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad features section size (at 0:27)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000001b: error: unfinished section (expected end: 0x1c)" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad features section size (at 0:27)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:target_features", "section:custom"] },
;;! ]
(module
  (@custom "target_features" (before first) "\00\00"))
