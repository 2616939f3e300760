;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/label-type:br_on_cast"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule label-type for br_on_cast and br_on_cast_fail, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "The label must take the type that the instruction names, whatever the operand's own. It probably shares its cause with results-narrowed. (Model-labelled.)"
;;! rule = "label-type"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null none) but branch target expects a value of (ref struct) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: type mismatch: expression has type nullref but expected (ref struct)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref struct), got nullref) @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: the label cannot take the reference: expected (ref struct), found (ref null none) (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: casting to type nullref, but it does not match label result type (ref struct) (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: casting to type nullref, but it does not match label result type (ref struct) (at offset 0x1d)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast", "found:(ref null none)"] },
;;! ]
(assert_invalid
  (module
    (func (param (ref struct)) (result (ref struct))
      local.get 0
      br_on_cast 0 anyref nullref))
  "type mismatch")
