;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt-interp/reject/encoding/custom:name"
;;! severity = "valid-refused"
;;! summary = "wabt-interp refuses a valid module for its custom section name, which may hold anything."
;;! family = "wabt"
;;! diverges = { wabt = "reject", wabt-interp = "reject" }
;;! note = "Errors in the place or the contents of a custom section must not invalidate a module (Custom Section). (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000025: error: Code section can not occur after Name section" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "reject", message = "wasm-interp: 0000025: error: Code section can not occur after Name section" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "trap", message = "unreachable" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:custom:any", "encoding:custom:name", "section:code", "section:custom", "section:export", "section:function", "section:type"] },
;;! ]
;; (module
;;   (type (func (result i64)))
;;   (export "run" (func 0))
;;   (func (type 0) (result i64)
;;     unreachable
;;   )
;; )
;; Odd bytes:
;;   0x001c  00 05 04 6e 61 6d 65: the custom section; the text assembles without it
(module binary
  "\00\61\73\6d\01\00\00\00\01\05\01\60\00\01\7e\03"
  "\02\01\00\07\07\01\03\72\75\6e\00\00\00\05\04\6e"
  "\61\6d\65\0a\05\01\03\00\00\0b")
(assert_trap (invoke "run") "unreachable")
