;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:select"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule type-mismatch for select, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "Instr_ok/select without a type takes only numbers and vectors. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 8: can't use ref-types with unannotated select, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: invalid types for untyped select" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: select without type is only valid for value type inputs @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001f: error: type mismatch in select, expected [any, any, i32] but got [funcref, funcref, i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "select: type mismatch: expected a number or vector, found (ref null func) (at offset 0x1e, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: select only takes integral types (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: select only takes integral types (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:select"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_on_null-dead-f10cd577",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-5318a909",
;;!   "accept invalid-type-mismatch-select-90f5b209",
;;!   "accept invalid-type-mismatch-select-dead-7e1015a7",
;;!   "accept invalid-type-mismatch-select-dead-af0e2826",
;;!   "accept invalid-type-mismatch-select-f45f8475",
;;! ]
(assert_invalid
  (module
    (func (param funcref)
      local.get 0
      local.get 0
      i32.const 0
      select
      unreachable))
  "type mismatch")
