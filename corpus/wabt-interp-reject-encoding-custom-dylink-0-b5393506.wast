;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/encoding/custom:dylink.0"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its custom section dylink.0, which may hold anything."
;;! family = "wabt"
;;! diverges = { binaryen = "reject", wabt = "reject", wabt-interp = "reject" }
;;! note = "An error in a custom section must not make a module invalid (Binary Format, Custom Section). (Model-labelled.)"
;;! generator = "laws"
;;! seed = 2580623069
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected end of input (at 0:22)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000016: error: unable to read u32 leb128: string length" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-validate: 0000016: error: unable to read u32 leb128: string length" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:dylink.0", "section:custom"] },
;;! ]
(module

  (@custom "dylink.0" (before first) "\02\01\02"))
