;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/result-of:br_if"
;;! severity = "invalid-live-code"
;;! summary = "binaryen has a wrong operand stack after br_if, in live code too."
;;! diverges = { binaryen = "accept" }
;;! note = "An instruction leaves the type that it names or its label has, not one narrowed by its operand. It probably shares its cause with results-narrowed. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref null func) expected (ref func), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type funcref but expected (ref func)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: local.set[0] expected type (ref func), found local.get of type funcref @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000022: error: type mismatch in local.set, expected [(ref func)] but got [funcref]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref func), found (ref null func) (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref func), found funcref (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref func), found funcref (at offset 0x20)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:br_if"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_if-8e8bb88f",
;;!   "accept invalid-type-mismatch-br_if-dead-a5804e1b",
;;!   "accept invalid-type-mismatch-br_if-dead-a584e93a",
;;!   "accept invalid-type-mismatch-br_if-dead-bbdc491b",
;;!   "accept invalid-type-mismatch-br_if-f1221692",
;;! ]
(assert_invalid
  (module
    (func (param (ref func)) (result funcref)
      local.get 0
      i32.const 0
      br_if 0
      local.set 0
      unreachable))
  "type mismatch")
