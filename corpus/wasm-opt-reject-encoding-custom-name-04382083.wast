;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/encoding/custom:name"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module for its custom section name, which may hold anything."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wabt = "reject", wasm-opt = "reject" }
;;! note = "Errors in the contents of a custom section must not make a module invalid. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 14
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected end of input (at 0:16)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:name", "section:custom"], all-probes = true },
;;! ]
;; (module)
;; Odd bytes:
;;   0x0008  00 06 04 6e 61 6d 65 00: the custom section; the text assembles without it
(module binary
  "\00\61\73\6d\01\00\00\00\00\06\04\6e\61\6d\65\00")
