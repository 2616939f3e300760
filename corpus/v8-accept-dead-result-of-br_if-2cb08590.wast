;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/dead/result-of:br_if"
;;! diverges = { binaryen = "accept", jsc = "accept", v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_if leaves the label's types t*, not the types of the operands that matched them. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type anyref but expected arrayref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref null array), found (ref null any) (at offset 0x20, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected arrayref, found anyref (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected arrayref, found anyref (at offset 0x20)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["place:dead", "after:br_if"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-type-mismatch-br_if-dead-bbdc491b",
;;! ]
(assert_invalid
  (module
    (func (param arrayref) (result anyref)
      unreachable
      local.get 0
      i32.const 0
      br_if 0
      local.set 0))
  "type mismatch")
