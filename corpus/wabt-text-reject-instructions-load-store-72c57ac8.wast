;;! format = 1
;;! features = "wasm1,simd,multi-memory,memory64"
;;! status = "confirmed"
;;! signature = "wabt-text/reject/instructions:load-store"
;;! severity = "valid-refused"
;;! summary = "wabt-text refuses a valid module for its use of 6 instructions (v128.load16_splat, v128.load32_splat, v128.load32_zero, v128.load64_splat, ...), in live code too."
;;! family = "wabt"
;;! diverges = { wabt-text = "reject" }
;;! note = "Each access is typed by the memory that it names. The round trip seems to lose that memory's index, as in the other cases with a second, 64-bit memory. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 3242668580
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-text = { version = "1.0.39", verdict = "reject", message = "wat2wasm: module.wat:5:5: error: type mismatch in v128.load8_splat, expected [i32] but got [i64] v128.load8_splat ^^^^^^^^^^^^^^^^" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:v128.load8_splat", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:v128.load32_zero", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:v128.load64_zero", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:v128.load64_splat", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:v128.load32_splat", "value:memory-index"], all-probes = true },
;;!   { verdict = "reject", needs = ["instruction:v128.load16_splat", "value:memory-index"], all-probes = true },
;;! ]
(module definition
  (memory 0)
  (memory i64 0)
  (func
    i64.const 0
    v128.load8_splat 1
    unreachable))
