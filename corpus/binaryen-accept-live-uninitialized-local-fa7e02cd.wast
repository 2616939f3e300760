;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/uninitialized-local"
;;! diverges = { binaryen = "accept" }
;;! rule = "uninitialized-local"
;;! note = "Instr_ok/local.get needs a local that is set. One with no default starts unset, and unreachable sets none. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: non-defaultable function local 0 is accessed before initialization, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 26: local.get read from unset local" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: uninitialized non-defaultable local: 0 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.get: local 0 has no default and is not set here (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "uninitialized local: 0 (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "uninitialized local: 0 (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:uninitialized-local", "at:local.get"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (func
      (local (ref nofunc))
      local.get 0
      unreachable))
  "uninitialized local")
