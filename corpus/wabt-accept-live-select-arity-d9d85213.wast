;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/select-arity"
;;! diverges = { wabt = "accept" }
;;! rule = "select-arity"
;;! note = "A typed select names exactly one type (Instr_ok/select-expl). (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2810"
;;! upstream-state = "fixed in main"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: select type does not match expected type (at 0:31)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 9: select invalid result arity for, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: bad number of results" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: Invalid number of types. Select accepts exactly one type @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "select: 0 types instead of one (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid result arity (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid result arity (at offset 0x1d)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:select-arity", "at:select"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-select-arity-select-7ea28695",
;;!   "accept invalid-select-arity-select-dead-00183ba2",
;;! ]
(assert_invalid
  (module
    (func
      i32.const 0
      i32.const 0
      i32.const 0
      select (result)
      unreachable))
  "invalid result arity")
