;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/limits-flags"
;;! diverges = { binaryen = "accept" }
;;! rule = "limits-flags"
;;! note = "Blimits begins with one of the bytes 0x00, 0x01, 0x04 and 0x05. Threads and custom page sizes add flags only for memories. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 12: resizable limits flag are not valid 10" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 12: unexpected bits set in flags: 16" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid memory limits flags 0x10 @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000c: error: malformed memory limits flag: 16" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x10 is not a memory's flags (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid memory limits flags (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid memory limits flags (at offset 0xb)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:limits-flags", "at:memory"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:limits-flags", "at:import"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:limits-flags", "at:table"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-limits-flags-4515d94b",
;;!   "accept malformed-limits-flags-77c7d343",
;;!   "accept malformed-limits-flags-9a6dbf43",
;;!   "accept malformed-limits-flags-a8ff71ba",
;;!   "accept malformed-limits-flags-b3fae148",
;;!   "accept malformed-limits-flags-c2d16341",
;;!   "accept malformed-limits-flags-c500896c",
;;!   "accept malformed-limits-flags-dec7cf03",
;;!   "accept malformed-limits-flags-e5774f42",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (memory 0)
;; )
;; Odd bytes:
;;   0x000b  10: limits flags 0x10, out of range; usually 00
;; The fault is at 0x000b (byte 10): 0x10 is not a memory's flags.
;; The flags of limits are one byte, with known bits only.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\05\03\01\10\00")
  "malformed limits flags")
