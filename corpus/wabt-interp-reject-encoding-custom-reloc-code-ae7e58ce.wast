;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/encoding/custom:reloc.CODE"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its custom section reloc.CODE, which may hold anything."
;;! family = "wabt"
;;! diverges = { wabt = "reject", wabt-interp = "reject" }
;;! note = "An error in a custom section must not make a module invalid (Binary Format, Custom Section). (Model-labelled.)"
;;! generator = "laws"
;;! seed = 1552382904
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000012: error: unfinished section (expected end: 0x13)" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-validate: 0000012: error: unfinished section (expected end: 0x13)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:reloc.CODE", "section:custom"] },
;;! ]
(module
  (@custom "reloc" (before first) "\00\00\00"))
