;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/encoding/custom:dylink.0"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its custom section dylink.0, which may hold anything."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wabt = "reject", wasm-opt = "reject", wasm-opt-o = "reject" }
;;! note = "Errors in the contents of a custom section must not make a module invalid. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 14
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000015: error: invalid sub-section size: extends past end" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad dylink.0 subsection position change (at 0:22)]" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad dylink.0 subsection position change (at 0:22)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:dylink.0", "section:custom"] },
;;! ]
(module

  (@custom "dylink.0" (before first) "\02a\00"))
