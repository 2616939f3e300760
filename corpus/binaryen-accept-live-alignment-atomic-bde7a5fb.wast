;;! format = 1
;;! features = "wasm1,memory64,threads"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/alignment:atomic"
;;! diverges = { binaryen = "accept" }
;;! rule = "alignment"
;;! note = "The threads proposal requires an atomic access to state exactly its natural alignment. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 6: byte alignment 2 does not match against atomic op's natural alignment 1, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: greater than natural alignment" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid alignment; expected maximum alignment is 0, actual alignment is 1 @+33" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000023: error: alignment must be equal to natural alignment (1)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.atomic.load8_u: an alignment of 2 is more than the 1 bytes accessed (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "atomic instructions must always specify maximum alignment (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "atomic instructions must always specify maximum alignment (at offset 0x1f)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.load8_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:memory.atomic.notify"] },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:memory.atomic.wait32"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:memory.atomic.wait64"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.load"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.load"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.load16_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.load8_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.load16_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.load32_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.store"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.store"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.store8"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.store16"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.store8"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.store16"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.store32"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.add"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.add"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.add_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.add_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.add_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.add_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.add_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.sub"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.sub"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.sub_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.sub_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.sub_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.sub_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.sub_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.and"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.and"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.and_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.and_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.and_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.and_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.and_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.or"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.or"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.or_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.or_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.or_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.or_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.or_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.xor"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.xor"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.xor_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.xor_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.xor_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.xor_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.xor_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.xchg"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.xchg"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.xchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.xchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.xchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.xchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.xchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw.cmpxchg"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw.cmpxchg"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw8.cmpxchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i32.atomic.rmw16.cmpxchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw8.cmpxchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw16.cmpxchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:alignment", "at:i64.atomic.rmw32.cmpxchg_u"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:atomic-alignment"], all-probes = true },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-alignment-memory.atomic.notify-01d09186",
;;!   "accept invalid-alignment-memory.atomic.notify-3fb316df",
;;!   "accept invalid-alignment-memory.atomic.notify-cefce21d",
;;!   "accept invalid-alignment-memory.atomic.notify-d8c427bf",
;;!   "accept invalid-alignment-memory.atomic.notify-dead-134e3838",
;;!   "accept invalid-alignment-memory.atomic.notify-dead-2d688601",
;;!   "accept invalid-alignment-memory.atomic.notify-dead-409161a3",
;;!   "accept invalid-alignment-memory.atomic.notify-dead-94262d69",
;;! ]
(assert_invalid
  (module
    (memory i64 0)
    (func (param i64)
      local.get 0
      i32.atomic.load8_u align=2
      unreachable))
  "alignment must not be larger than natural")
