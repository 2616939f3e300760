;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/dead/carried-by:br_on"
;;! diverges = { jsc = "accept", v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "The Instr_ok rules of the br_on instructions leave the label's types t*, not the types of the operands that matched them. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $0 (block (result anyref) (local.set $5 (local.get $2) ) (drop (local.get $4) ) (local.get $5) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 39: type mismatch: expression has type anyref but expected (ref any)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref any), found (ref null any) (at offset 0x27, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x27)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x27)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "after:br_on_cast"] },
;;!   { verdict = "accept", needs = ["place:dead", "after:br_on_non_null"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_on_cast-dead-13d9e9bf",
;;!   "accept invalid-type-mismatch-br_on_non_null-dead-72fb6207",
;;!   "accept malformed-type-code-br_on_cast-dead-00cb8b66",
;;!   "accept malformed-type-code-br_on_cast-dead-9b7acc5a",
;;! ]
(assert_invalid
  (module
    (func (param (ref any)) (result anyref anyref)
      unreachable
      local.get 0
      local.get 0
      br_on_cast 0 (ref any) (ref none)
      drop
      local.set 0))
  "type mismatch")
