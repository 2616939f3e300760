;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "binaryen/accept/declarations/memory-size:memory"
;;! diverges = { binaryen = "accept" }
;;! rule = "memory-size"
;;! note = "Memtype_ok bounds a 64-bit memory at 2^48 pages. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 23: Memory's maximum page count of 18446744073709551615 is invalid" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 23: maximum memory size too big" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "maximum memory size (18446744073709551615 pages) is larger than implementation limit (262144 pages) @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000017: error: max pages (18446744073709551615) must be <= (281474976710656)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "18446744073709551615 pages are more than the 281474976710656 that can be addressed (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "memory size must be at most 0x1000000000000 65536-byte pages (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "memory size must be at most 0x1000000000000 65536-byte pages (at offset 0xb)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:memory-size", "at:memory"] },
;;!   { verdict = "accept", needs = ["rule:memory-size", "at:import"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-memory-size-6e17a37b",
;;!   "accept invalid-memory-size-eceff7f6",
;;! ]
(assert_invalid
  (module
    (memory i64 0 18446744073709551615))
  "memory size")
