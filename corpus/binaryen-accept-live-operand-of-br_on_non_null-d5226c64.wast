;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:br_on_non_null"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule type-mismatch for br_on_non_null, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "Instr_ok/br_on_non_null takes the label's other values as operands, which must match. It probably shares its cause with operand-of:br_on. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null array) but branch target expects a value of (ref array) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type arrayref but expected (ref array)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref array), got arrayref) @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_non_null: type mismatch: expected (ref array), found (ref null array) (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref array), found arrayref (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref array), found arrayref (at offset 0x20)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "relation:nullability"] },
;;! ]
(assert_invalid
  (module
    (func (param arrayref nullexnref) (result (ref array) exnref)
      local.get 0
      local.get 1
      br_on_non_null 0
      unreachable))
  "type mismatch")
