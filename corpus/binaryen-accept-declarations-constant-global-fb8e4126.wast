;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/constant-global"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule constant-global for the element section."
;;! diverges = { binaryen = "accept" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "constant-global"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 24: get_global import kind index 0 is mutable" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 22: global.get in initializer expression must reference a previously-defined immutable global" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "mutable globals cannot be used in constant expressions @+23" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000018: error: initializer expression cannot reference a mutable global -:0000018: error: type mismatch in initializer expression, expected [funcref] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "global.get: global 0 is mutable, so not constant (at offset 0x16)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "constant expression required: global.get of mutable global (at offset 0x16)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "constant expression required: global.get of mutable global (at offset 0x16)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:constant-global", "at:global.get@element"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-constant-global-global.get-dcabb0ec",
;;!   "accept invalid-constant-global-global.get-dd45b0aa",
;;! ]
(assert_invalid
  (module
    (import "" "" (global (mut i32)))
    (elem declare funcref (global.get 0)))
  "constant expression required")
