;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/catch-type"
;;! severity = "invalid-live-code"
;;! summary = "wabt does not always check the rule catch-type for try_table, in live code too."
;;! diverges = { wabt = "accept" }
;;! note = "Catch_ok needs the tag's parameters to match the label, and funcref does not match (ref func). (Model-labelled.)"
;;! rule = "catch-type"
;;! generator = "checklist"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] break type must be a subtype of the target block type, on (block $label (result (ref func)) (try_table (catch $tag$0 $label) ) (unreachable) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: try_table target type mismatch, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 34: type mismatch: expression has type funcref but expected (ref func)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in branch[0] (expected (ref func), got funcref) @+34" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "try_table: the values of a catch clause do not match label 0 (at offset 0x22, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref func), found funcref (at offset 0x22)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref func), found funcref (at offset 0x22)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:catch-type", "at:try_table", "relation:nullability"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:catch-type", "at:try_table", "found:(ref null func)"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (tag (param funcref))
    (func (result (ref func))
      try_table (catch 0 0)
      end
      unreachable))
  "type mismatch")
