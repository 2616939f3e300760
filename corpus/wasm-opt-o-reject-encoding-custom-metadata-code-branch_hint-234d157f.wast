;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/encoding/custom:metadata.code.branch_hint"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module for its custom section metadata.code.branch_hint, which may hold anything."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "Errors in the contents of a custom section must not make a module invalid. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 14
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[parse exception: bad function in metadata.code.branch_hint (at 0:38)]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:metadata.code.branch_hint", "section:custom"] },
;;! ]
;; (module)
;; Odd bytes:
;;   0x0008  00 1c 19 6d 65 74 61 64 61 74 61 2e 63 6f 64 65 ...: the custom section; the text assembles without it
(module binary
  "\00\61\73\6d\01\00\00\00\00\1c\19\6d\65\74\61\64"
  "\61\74\61\2e\63\6f\64\65\2e\62\72\61\6e\63\68\5f"
  "\68\69\6e\74\03\01")
