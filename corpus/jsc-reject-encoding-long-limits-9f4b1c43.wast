;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "jsc/reject/encoding/long:limits"
;;! diverges = { binaryen = "reject", jsc = "reject", spidermonkey = "reject", v8 = "reject" }
;;! note = "Blimits reads each bound as a Bu64, also for 32-bit addresses, so it may take up to ten bytes. Only its value is bounded. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 17: can't parse resizable limits initial page count" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 17: expected initial length" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "length overflow while decoding initial size @+16" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:limits", "section:memory"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:limits", "section:table"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:limits", "name:empty@import", "section:import"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:limits", "section:import"] },
;;! ]
;;! covers.probes = [
;;!   "reject valid-integer-too-long-07f31f7d",
;;!   "reject valid-integer-too-long-3ce0262a",
;;!   "reject valid-integer-too-long-4f65bbe5",
;;!   "reject valid-integer-too-long-5ec0c44f",
;;!   "reject valid-integer-too-long-757db4a0",
;;!   "reject valid-integer-too-long-8006ea94",
;;!   "reject valid-integer-too-long-826cc789",
;;!   "reject valid-integer-too-long-853dd407",
;;!   "reject valid-integer-too-long-a1f3f452",
;;!   "reject valid-integer-too-long-a206f79d",
;;!   "reject valid-integer-too-long-a3b8722b",
;;!   "reject valid-integer-too-long-b252c530",
;;!   "reject valid-integer-too-long-c8cfe2b3",
;;!   "reject valid-integer-too-long-ccd82079",
;;!   "reject valid-integer-too-long-d6d92d58",
;;!   "reject valid-integer-too-long-dc545b2d",
;;!   "reject valid-integer-too-long-e86b6432",
;;!   "reject valid-integer-too-long-ff89ddea",
;;! ]
;; (module
;;   (memory 0)
;; )
;; Odd bytes:
;;   0x000c  80 80 80 80 80 00: limit 0, with 5 bytes of padding; usually 00
(module definition binary
  "\00\61\73\6d\01\00\00\00\05\08\01\00\80\80\80\80"
  "\80\00")
