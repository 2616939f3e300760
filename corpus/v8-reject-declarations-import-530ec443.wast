;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "v8/reject/declarations:import"
;;! severity = "valid-refused"
;;! summary = "v8 refuses a valid module for what it has in these sections: import."
;;! diverges = { v8 = "reject" }
;;! note = "The JavaScript API lets a 64-bit memory declare a maximum of up to 2^37 - 1 pages. V8 holds the maximum to its run-time limit, as it does the minimum. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "maximum memory size (262145 pages) is larger than implementation limit (262144 pages) @+16" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["size:memory64-maximum>=262145", "name:empty@import"], message = "maximum-memory-size-pages-larger-than-implementation-limit" },
;;! ]
(module definition
  (import "" "" (memory i64 0 262145)))
