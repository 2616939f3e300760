;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/operand-of:br_on_non_null"
;;! severity = "invalid-live-code"
;;! summary = "wabt does not always check the operands of br_on_non_null, in live code too."
;;! nearest = """
;;! - unreachable
;;! """
;;! diverges = { wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_non_null gives the label (ref exn), which does not match funcref. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1078730323
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $label (result funcref) (br_on_non_null $label (local.get $0) ) (unreachable) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: branch's stack type is not a subtype of block's type branch target type. Stack value has type (ref exnref) but branch target expects a value of (ref null func) at index 0, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: type mismatch: expression has type (ref exn) but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected funcref, got (ref exn)) @+27" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_non_null: type mismatch: expected (ref null func), found (ref null exn) (at offset 0x1b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found exnref (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found exnref (at offset 0x1b)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "found:(ref null exn)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:br_on_non_null", "place:dead", "found:(ref null exn)"] },
;;! ]
(assert_invalid
  (module
    (func (param exnref) (result funcref)
      local.get 0
      br_on_non_null 0
      unreachable))
  "type mismatch")
