;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,tail-call,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/call-table:call_indirect"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule call-table for return_call_indirect, in dead code only."
;;! diverges = { binaryen = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "call-table"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: call_indirect is only valid when a table has type funcref, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: indirect calls must go through a table of 'funcref'" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: call_indirect: immediate table #0 is not of a function type @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "return_call_indirect: not a table of functions: expected (ref null func), found (ref null none) (at offset 0x1e, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: indirect calls must go through a table with type <= funcref (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: indirect calls must go through a table with type <= funcref (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:call-table", "at:return_call_indirect", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (table 0 nullref)
    (func
      unreachable
      return_call_indirect))
  "type mismatch")
