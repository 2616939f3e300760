;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "jsc/accept/dead/unchecked"
;;! diverges = { jsc = "accept" }
;;! rule = "type-mismatch"
;;! note = "Dead code is typed by the same rules as live code: Instr_ok/unreachable only lets the stack be of any one type. JavaScriptCore checks immediates there but no operand types, which is close to the proposal for relaxed dead-code validation. It is WebKit bug 220278. (Model-labelled.)"
;;! upstream = "https://github.com/WebKit/WebKit/pull/70963"
;;! upstream-state = "reported"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: i32.eqz input must be i32, on (i32.eqz (i64.const 0) ) [wasm-validator error in function 0] unexpected true: if block is not returning a value, final element should not flow out a value, on (block (unreachable) (i32.eqz (i64.const 0) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: i32.eqz[0] expected type i32, found i64.const of type i64 @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001b: error: type mismatch in i32.eqz, expected [i32] but got [i64] -:000001b: error: type mismatch at end of function, expected [] but got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.eqz: type mismatch: expected i32, found i64 (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "relation:numbers"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:stack-underflow", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:branch-arity", "at:br_table", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:missing-else", "at:end", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:immutable-global", "at:global.set", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:tail-call-results", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:catch-type", "at:try_table", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:not-defaultable", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:array-data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:packed-access", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:immutable-array", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:immutable-field", "at:struct.set", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:nesting", "at:else", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:nesting", "at:catch", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:stack-surplus", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-label", "at:br_table", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-data", "at:array.new_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:data-count-missing", "at:array.new_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-element", "at:array.new_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:nesting", "at:catch_all", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:unknown-data", "at:array.init_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:data-count-missing", "at:array.init_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-element", "at:array.init_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:element-type", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:call_ref", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:call_ref", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-label", "at:try_table", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new_default", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new_fixed", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.get_s", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.set", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.fill", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.new", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.copy", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.new_default", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.init_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.new_fixed", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.new_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.new_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.init_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.new_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.get", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.set", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.fill", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.copy", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.init_data", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.init_elem", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:return_call_ref", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:return_call_ref", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.get_u", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.get_s", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-kind", "at:array.get", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.test", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:array.get_u", "place:dead"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.cast", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast_fail", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:integer-too-long", "at:try_table", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:loop"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:block"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:else"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:if"] },
;;!   { verdict = "accept", needs = ["rule:nesting", "at:delegate", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:catch"] },
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "place:dead", "after:try_table"] },
;;!   { verdict = "accept", needs = ["rule:rethrow-label", "at:rethrow", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-missing-else-if-dead-0e5ef423",
;;!   "accept invalid-missing-else-if-dead-12054648",
;;!   "accept invalid-missing-else-if-dead-35b54461",
;;!   "accept invalid-missing-else-if-dead-d1fec72e",
;;!   "accept invalid-missing-else-if-dead-d2653bdc",
;;!   "accept invalid-missing-else-if-dead-f03806b4",
;;!   "accept malformed-integer-too-long-try_table-dead-925ef10e",
;;!   "accept malformed-nesting-catch-dead-00823484",
;;!   "accept malformed-nesting-catch-dead-6644991f",
;;!   "accept malformed-nesting-catch-dead-7a155477",
;;!   "accept malformed-nesting-catch-dead-9f32d111",
;;!   "accept malformed-nesting-catch-dead-b46b76ec",
;;!   "accept malformed-nesting-catch-dead-e32c53db",
;;!   "accept malformed-nesting-catch-dead-e4690df5",
;;!   "accept malformed-nesting-catch_all-dead-5eec0bf1",
;;!   "accept malformed-nesting-catch_all-dead-651f8621",
;;!   "accept malformed-nesting-catch_all-dead-6bdeb56b",
;;!   "accept malformed-nesting-catch_all-dead-8b499a41",
;;!   "accept malformed-nesting-catch_all-dead-a2856929",
;;!   "accept malformed-nesting-catch_all-dead-cec1755d",
;;!   "accept malformed-nesting-catch_all-dead-dc80f495",
;;!   "accept malformed-nesting-else-dead-0bf347f2",
;;!   "accept malformed-nesting-else-dead-21e489d0",
;;!   "accept malformed-nesting-else-dead-2b3c546a",
;;!   "accept malformed-nesting-else-dead-748f2095",
;;!   "accept malformed-nesting-else-dead-7955316a",
;;!   "accept malformed-nesting-else-dead-890520ec",
;;!   "accept malformed-nesting-else-dead-98c02640",
;;!   "accept malformed-nesting-else-dead-f19dc15d",
;;!   "accept malformed-type-code-br_on_cast-dead-00cb8b66",
;;!   "accept malformed-type-code-br_on_cast-dead-9b7acc5a",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-2b8b71c2",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-3cdb7086",
;;!   "accept malformed-type-code-ref.cast-dead-29d6bb01",
;;!   "accept malformed-type-code-ref.cast-dead-b075fd27",
;;!   "accept malformed-type-code-ref.null-dead-75234b87",
;;!   "accept malformed-type-code-ref.null-dead-810a6cb6",
;;!   "accept malformed-type-code-ref.null-dead-86822980",
;;!   "accept malformed-type-code-ref.null-dead-a06ea56e",
;;!   "accept malformed-type-code-ref.null-dead-de28dd88",
;;!   "accept malformed-type-code-ref.test-dead-0aa826af",
;;!   "accept malformed-type-code-ref.test-dead-3deaf8ad",
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      i64.const 0
      i32.eqz))
  "type mismatch")
