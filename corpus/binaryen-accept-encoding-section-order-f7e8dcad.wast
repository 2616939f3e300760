;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/section-order"
;;! diverges = { binaryen = "accept" }
;;! rule = "section-order"
;;! note = "Bmodule has each section at most once, in a fixed order. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 11: invalid section order, Exception followed by Memory" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 11: expected custom section" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "unexpected section <Memory> @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000d: error: section Memory out of order" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "the memory section is repeated or out of order (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exceptions proposal not enabled (at offset 0xa)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "exceptions proposal not enabled (at offset 0xa)" }
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  0d 01                     tag section of size 1
;;   0x000a  00                          count 0
;;   0x000b  05 01                     memory section of size 1
;;   0x000d  00                          count 0
;; The fault is at 0x000b (byte 05): the memory section is repeated or out of order.
;; Sections other than custom ones appear at most once, in a fixed order.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\0d\01\00\05\01\00")
  "unexpected content after last section")
