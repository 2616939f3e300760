;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "v8-turbofan/reject/size:memory64-maximum>=262145"
;;! severity = "valid-refused"
;;! summary = "v8-turbofan refuses a valid module that reaches 262145 pages in a 64-bit memory's maximum."
;;! family = "v8"
;;! diverges = { v8 = "reject", v8-turbofan = "reject" }
;;! note = "The JavaScript API lets a 64-bit memory declare a maximum of up to 2^37 - 1 pages. It shares its cause with declarations:import. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "maximum memory size (262145 pages) is larger than implementation limit (262144 pages) @+13" }
;;! oracles.v8-turbofan = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "maximum memory size (262145 pages) is larger than implementation limit (262144 pages) @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["size:memory64-maximum>=262145"], message = "maximum-memory-size-pages-larger-than-implementation-limit" },
;;! ]
(module definition
  (memory i64 0 262145))
