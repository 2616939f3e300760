;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:array"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule type-mismatch for array.copy, array.fill and array.set, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "Instr_ok/array.copy takes an i32 as its length. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: array.copy size to type (ref null <array:0>) expected I32, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 39: type mismatch: expression has type (ref null 0) but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: array.copy[4] expected type i32, found local.get of type (ref null 0) @+37" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.copy: type mismatch: expected i32, found (ref null 0) (at offset 0x27, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found (ref null $type) (at offset 0x27)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found (ref null $type) (at offset 0x27)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.copy", "relation:numbers", "found:defined"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.copy", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.copy"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.set", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:array.new_fixed", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-array.copy-329ae4fb",
;;!   "accept invalid-type-mismatch-array.copy-33c337b4",
;;!   "accept invalid-type-mismatch-array.copy-4627e313",
;;!   "accept invalid-type-mismatch-array.copy-92ad9f14",
;;!   "accept invalid-type-mismatch-array.copy-dead-09158971",
;;!   "accept invalid-type-mismatch-array.copy-dead-2097d106",
;;!   "accept invalid-type-mismatch-array.new_fixed-dead-9794128e",
;;!   "accept invalid-type-mismatch-array.set-dead-09f0c0b4",
;;! ]
(assert_invalid
  (module
    (type (array (mut i32)))
    (func (param (ref null 0) i32)
      local.get 0
      local.get 1
      local.get 0
      local.get 1
      local.get 0
      array.copy 0 0))
  "type mismatch")
