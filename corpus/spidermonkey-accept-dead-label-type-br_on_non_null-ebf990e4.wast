;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "spidermonkey/accept/dead/label-type:br_on_non_null"
;;! diverges = { binaryen = "accept", jsc = "accept", spidermonkey = "accept", v8 = "accept", wabt = "accept" }
;;! rule = "label-type"
;;! note = "Instr_ok/br_on_non_null needs a label whose type ends in a reference. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_non_null: the label's last type is not a reference (at offset 0x19, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: br_on_non_null target does not end with heap type (at offset 0x19)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: br_on_non_null target does not end with heap type (at offset 0x19)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:label-type", "at:br_on_non_null", "place:dead"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-label-type-br_on_non_null-dead-29272f5b",
;;! ]
(assert_invalid
  (module
    (func (result i32)
      unreachable
      br_on_non_null 0))
  "type mismatch")
