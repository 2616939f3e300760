;;! format = 1
;;! features = "wasm1,multi-memory,memory64,threads"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:atomic/3"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of 62 instructions (i32.atomic.load, i32.atomic.load16_u, i32.atomic.load8_u, i32.atomic.rmw.add, ...), in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "A memory argument may name any memory. The text that wasm2wat writes lacks the index. It shares its cause with instructions:atomic. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:6:5: error: type mismatch in i32.atomic.rmw8.and_u, expected [i32, i32] but got [i64, i32] i32.atomic.rmw8.and_u ^^^^^^^^^^^^^^^^^^^^^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.and_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.and", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.xchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:memory.atomic.wait64", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.sub_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.store8", "value:memory-index"], all-probes = true },
;;! ]
(module definition
  (memory 0)
  (memory i64 0)
  (func
    i64.const 0
    i32.const 0
    i32.atomic.rmw8.and_u 1
    unreachable))
