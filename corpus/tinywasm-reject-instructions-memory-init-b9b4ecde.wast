;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/reject/instructions:memory.init"
;;! severity = "valid-refused"
;;! summary = "tinywasm refuses a valid module for its use of memory.init, in live code too."
;;! diverges = { tinywasm = "reject" }
;;! note = "For a 64-bit memory, memory.init takes an i64 address and two i32 operands. Here the polymorphic stack gives the first two. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 1
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "reject", message = "unknown error: logical operand width mismatch" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:memory.init", "value:limits=4"], all-probes = true },
;;! ]
(module definition
  (memory i64 0)
  (func
    unreachable
    i32.eqz
    memory.init 0)
  (data ""))
