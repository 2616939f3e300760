;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/live/result-of:br_on_cast_fail"
;;! diverges = { binaryen = "accept", v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_cast_fail leaves exactly rt_2, which is nullable here even though the operand was not. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null <func:0>) is not a (ref <func:0>), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: type mismatch: expression has type (ref null 0) but expected (ref 0)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref 0), found (ref null 0) (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x23)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:br_on_cast_fail"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_on_cast_fail-dead-384d508d",
;;!   "accept malformed-type-code-br_on_cast_fail-0224aa70",
;;!   "accept malformed-type-code-br_on_cast_fail-a79e6e16",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-2b8b71c2",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-3cdb7086",
;;! ]
(assert_invalid
  (module
    (func (param (ref 0)) (result (ref 0))
      local.get 0
      br_on_cast_fail 0 (ref null 0) (ref null 0)))
  "type mismatch")
