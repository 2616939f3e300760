;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/result-of:br_on_null"
;;! severity = "invalid-live-code"
;;! summary = "wabt has a wrong operand stack after br_on_null, in live code too."
;;! nearest = """
;;! - local.get 0
;;! + unreachable
;;! + unreachable
;;! """
;;! diverges = { wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_null leaves (ref ht) for the heap type of its operand, and exn does not match func. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 353862124
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (br_on_null $label (local.get $0) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref exnref) expected (ref null func), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: type mismatch: expression has type (ref exn) but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: local.set[0] expected type funcref, found br_on_null of type (ref exn) @+27" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref null func), found (ref exn) (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found (ref exn) (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found (ref exn) (at offset 0x1d)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_null", "type:exn"], message = "error-type-mismatch-expected-but-got" },
;;!   { verdict = "accept", needs = ["after:br_on_null"] },
;;! ]
(assert_invalid
  (module
    (func (param exnref funcref)
      local.get 0
      br_on_null 0
      local.set 1))
  "type mismatch")
