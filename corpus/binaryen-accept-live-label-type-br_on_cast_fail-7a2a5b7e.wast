;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/label-type:br_on_cast_fail"
;;! severity = "invalid-live-code"
;;! summary = "binaryen does not always check the rule label-type for br_on_cast_fail, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "The label must take the type that the instruction names, whatever the operand's own. It probably shares its cause with results-narrowed. (Model-labelled.)"
;;! rule = "label-type"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null any) but branch target expects a value of (ref null i31) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: type mismatch: expression has type anyref but expected i31ref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected i31ref, got anyref) @+27" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast_fail: the label cannot take the reference: expected (ref null i31), found (ref null any) (at offset 0x1b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected label result type i31ref, found anyref (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected label result type i31ref, found anyref (at offset 0x1b)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_cast_fail", "relation:heap-types"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (func (param i31ref) (result i31ref)
      local.get 0
      br_on_cast_fail 0 anyref (ref any)))
  "type mismatch")
