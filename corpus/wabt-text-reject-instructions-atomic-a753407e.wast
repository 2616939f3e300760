;;! format = 1
;;! features = "wasm1,multi-memory,memory64,threads"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:atomic"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of 66 instructions (i32.atomic.load, i32.atomic.load16_u, i32.atomic.load8_u, i32.atomic.rmw.add, ...), in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "Each access is typed by the memory that it names. The round trip seems to lose that memory's index, as in the other cases with a second, 64-bit memory. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:6:5: error: type mismatch in memory.atomic.notify, expected [i32, i32] but got [i64, i32] memory.atomic.notify ^^^^^^^^^^^^^^^^^^^^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:memory.atomic.notify", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.cmpxchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.or_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:memory.atomic.wait32", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.xor", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.xor_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.load32_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.cmpxchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.xor", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.add_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.store32", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.load", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.add_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:br", "instruction:call", "instruction:i32.atomic.load", "instruction:loop"], message = "writes-module-that-might-not" },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.add", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.or_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.load", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.xchg", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.and_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.cmpxchg", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.add_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.or", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.store16", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.add_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.load8_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.and", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.cmpxchg", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.xor_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.store8", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.or_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.and_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.load8_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.store16", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.xchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.and_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.load16_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.load16_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.xchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.or_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw.add", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.sub_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.xor_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.cmpxchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.or_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.sub", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.sub_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.and_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.cmpxchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw16.xor_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.sub_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.xchg", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw8.cmpxchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw.or", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.store", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw8.xor_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.store", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i32.atomic.rmw16.xchg_u", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:i64.atomic.rmw32.add_u", "value:memory-index"], all-probes = true },
;;! ]
(module definition
  (memory 0)
  (memory i64 0)
  (func (param i64 i32)
    local.get 0
    local.get 1
    memory.atomic.notify 1
    unreachable))
