;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:select"
;;! severity = "invalid-live-code"
;;! summary = "binaryen has a wrong operand stack after select, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "An instruction leaves the type that it names or its label has, not one narrowed by its operand. It probably shares its cause with results-narrowed. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null func) is not a (ref <func:0>), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 37: type mismatch: expression has type funcref but expected (ref 0)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected (ref 0), got funcref) @+37" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref 0), found (ref null func) (at offset 0x25, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref $type), found funcref (at offset 0x25)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref $type), found funcref (at offset 0x25)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:select"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-stack-surplus-select-dead-5e9f69ab",
;;!   "accept invalid-type-mismatch-br_on_null-dead-f10cd577",
;;!   "accept invalid-type-mismatch-ref.as_non_null-dead-5318a909",
;;!   "accept invalid-type-mismatch-select-90f5b209",
;;!   "accept invalid-type-mismatch-select-dead-39fd1921",
;;!   "accept invalid-type-mismatch-select-dead-7e1015a7",
;;!   "accept invalid-type-mismatch-select-dead-af0e2826",
;;!   "accept invalid-type-mismatch-select-dead-d9c026ef",
;;!   "accept invalid-type-mismatch-select-dead-e1ea1b52",
;;!   "accept invalid-type-mismatch-select-f45f8475",
;;!   "accept malformed-type-code-select-dead-6ac546fe",
;;!   "accept malformed-type-code-select-f74ba156",
;;! ]
(assert_invalid
  (module
    (func (param (ref 0) i32) (result (ref 0))
      local.get 0
      local.get 0
      local.get 1
      select (result funcref)))
  "type mismatch")
