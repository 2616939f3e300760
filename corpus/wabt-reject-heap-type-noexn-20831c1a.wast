;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "fixed"
;;! signature = "wabt/reject/heap-type:noexn"
;;! diverges = {}
;;! note = "noexn (0x74) is an abstract heap type of Wasm 3.0, and comes with exnref. (Model-labelled.)"
;;! generator = "laws"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000e: error: expected valid param type (got -0xc)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["section:type", "type:noexn"], all-probes = true },
;;! ]
;;! retired = "A false alarm: its verdict is now an abstention (tools differ: nullexnref without gc)."
(module
  (type (func (param nullexnref))))
