;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "v8/reject/declarations:memory"
;;! severity = "valid-refused"
;;! summary = "v8 refuses a valid module for what it has in these sections: memory."
;;! diverges = { v8 = "reject" }
;;! note = "Memtype_ok allows 2^48 pages for 64-bit addresses, and the JavaScript API lets a module declare 2^37 - 1. Its limit of 262,144 pages holds only at run time. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "initial memory size (262145 pages) is larger than implementation limit (262144 pages) @+12" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["size:memory64-minimum>=262145"], message = "initial-memory-size-pages-larger-than-implementation-limit" },
;;! ]
(module definition
  (memory i64 262145))
