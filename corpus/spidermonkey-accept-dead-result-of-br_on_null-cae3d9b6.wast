;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "spidermonkey/accept/dead/result-of:br_on_null"
;;! diverges = { binaryen = "accept", jsc = "accept", spidermonkey = "accept", v8 = "accept", wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_null leaves t* (ref ht) for some heap type, and no reference matches a number. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.eqz: type mismatch: expected i32, found (ref bot) (at offset 0x1a, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found heap type (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32, found heap type (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "after:br_on_null"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_on_null-dead-6edf9d3b",
;;!   "accept invalid-type-mismatch-br_on_null-dead-8e46da3f",
;;!   "accept invalid-type-mismatch-br_on_null-dead-a69e6f67",
;;!   "accept invalid-type-mismatch-br_on_null-dead-ab9dde93",
;;!   "accept invalid-type-mismatch-br_on_null-dead-f10cd577",
;;! ]
(assert_invalid
  (module
    (func
      unreachable
      br_on_null 0
      i32.eqz
      unreachable))
  "type mismatch")
