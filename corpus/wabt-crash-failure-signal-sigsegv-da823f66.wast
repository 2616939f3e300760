;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "wabt/crash/failure:signal-sigsegv"
;;! diverges = { wabt = "crash" }
;;! rule = "stack-underflow"
;;! note = "Elem_ok needs each item to be a constant expression of the segment's type. A validator must say so, not crash. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2765"
;;! upstream-state = "fixed in main"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in module] unexpected false: element must be a constant expression, on (block ) [wasm-validator error in module] element must be a subtype of the segment type, on (block ) [wasm-validator error in module] unexpected false: function not defined, on (block )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: unknown init_expr opcode 11" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "expected 1 elements on the stack for constant expression, found 0 @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "crash", message = "signal: 11 (SIGSEGV)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null func), found nothing (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref but nothing on stack (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref but nothing on stack (at offset 0xe)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["rule:stack-underflow", "at:end@element", "section:element", "value:segment=5"], all-probes = true },
;;!   { verdict = "crash", needs = ["rule:stack-underflow", "at:end@element", "name:empty@import", "section:element", "section:import", "type:func", "value:kind=1", "value:segment=4"], message = "signal-sigsegv" },
;;!   { verdict = "crash", needs = ["rule:unknown-table", "at:element", "section:element", "value:segment=4"], message = "signal-sigsegv" },
;;!   { verdict = "crash", needs = ["rule:stack-underflow", "at:end@element", "section:element", "section:table", "type:func", "value:segment=4"], message = "signal-sigsegv" },
;;!   { verdict = "crash", needs = ["rule:feature", "at:element", "feature:gc", "constant:nop", "section:element", "type:struct", "value:segment=5"], message = "signal-sigsegv" },
;;! ]
;;! covers.probes = [
;;!   "crash invalid-stack-underflow-6b30922f",
;;! ]
(assert_invalid
  (module
    (elem funcref (item )))
  "type mismatch")
