;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/branch-arity"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule branch-arity for br_table, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "branch-arity"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: br_table targets must all have the same arity" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: br_table: label arity inconsistent with previous arity 0 @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001f: error: br_table labels have inconsistent types: expected [], got [i32]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_table: one label takes 0 values and another 1 (at offset 0x1b, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: br_table target labels have different number of types (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: br_table target labels have different number of types (at offset 0x1b)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:branch-arity", "at:br_table", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-branch-arity-br_table-dead-502e3820",
;;!   "accept invalid-branch-arity-br_table-dead-ffdc33be",
;;! ]
(assert_invalid
  (module
    (func (result i32)
      block
        unreachable
        br_table 0 1
      end
      unreachable))
  "type mismatch")
