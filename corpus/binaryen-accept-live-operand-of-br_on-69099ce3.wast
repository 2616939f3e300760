;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:br_on"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "The Instr_ok rules of the br_on instructions take the label's other values t* as operands, which must match. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref null <func:0>) but branch target expects a value of (ref <func:0>) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: type mismatch: expression has type (ref null 0) but expected (ref 0)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref 0), got (ref null 0)) @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: type mismatch: expected (ref 0), found (ref null 0) (at offset 0x1e, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:defined"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_null", "relation:nullability"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "relation:nullability"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "place:dead", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "place:dead", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "relation:nullability", "found:(ref null any)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "place:dead", "relation:nullability", "found:(ref null any)"] },
;;!   { verdict = "accept", needs = ["after:br_on_cast_fail"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:(ref null func)"] },
;;!   { verdict = "accept", needs = ["at:br_on_cast_fail", "found:(ref null func)"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null exn)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:(ref null struct)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "place:dead", "found:(ref null struct)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "place:dead", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "relation:nullability", "found:(ref null any)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "relation:nullability", "found:(ref null any)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "relation:nullability", "found:(ref null extern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "relation:nullability", "found:(ref null extern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null i31)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "found:(ref null i31)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_null", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_null", "found:(ref null i31)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "relation:nullability", "found:(ref null extern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast", "place:dead", "relation:nullability", "found:(ref null extern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null noextern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead", "found:(ref null noextern)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "found:(ref null struct)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast_fail", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_cast"] },
;;! ]
(assert_invalid
  (module
    (func (result (ref 0) funcref)
      ref.null 0
      ref.null func
      br_on_cast 0 funcref (ref func)))
  "type mismatch")
