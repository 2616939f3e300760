;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "wabt/accept/declarations/unknown-type:import"
;;! diverges = { wabt = "accept" }
;;! rule = "unknown-type"
;;! note = "An import's type must be valid, so each type index in it must be defined (Import_ok, Heaptype_ok). (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: invalid type index: 0 (at 0:16)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 16: can't get Global's value type" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 16: expected global type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Type index 0 is out of bounds @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unknown type 0 (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown type 0: type index out of bounds (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown type 0: type index out of bounds (at offset 0xb)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-type", "at:import"] },
;;! ]
(assert_invalid
  (module
    (import "" "" (global (ref null 0))))
  "unknown type")
