;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/element-type"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not check the rule element-type for array.copy and table.init, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "Elem_ok holds for a declarative segment too, and Module_ok gives it an index. It probably shares its cause with declarative-segment. (Model-labelled.)"
;;! rule = "element-type"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: table.init requires table's type \"(ref null func)\" and element's type \"(ref null extern)\" are the same, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 45: type mismatch: expression has type externref but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: table 0 is not a super-type of externref @+47" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000031: error: type mismatch at table.init. got externref, expected funcref" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "table.init: the elements do not fit their destination: expected (ref null func), found (ref null extern) (at offset 0x2d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch (at offset 0x2d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch (at offset 0x2d)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:element-type", "at:table.init"] },
;;! ]
(assert_invalid
  (module
    (table 0 funcref)
    (elem declare externref)
    (elem func)
    (func (param i32)
      local.get 0
      local.get 0
      local.get 0
      table.init 0))
  "type mismatch")
