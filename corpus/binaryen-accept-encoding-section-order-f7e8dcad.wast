;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/section-order"
;;! diverges = { binaryen = "accept" }
;;! rule = "section-order"
;;! note = "A module has each section at most once, in a fixed order. (Model-labelled.)"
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
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:section-order", "at:memory"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:function"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:tag"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:export"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:data-count"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:section-order", "at:start"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-section-order-050774b8",
;;!   "accept malformed-section-order-081633ec",
;;!   "accept malformed-section-order-0daa23b8",
;;!   "accept malformed-section-order-0f318352",
;;!   "accept malformed-section-order-10b8e2ec",
;;!   "accept malformed-section-order-220bd8ec",
;;!   "accept malformed-section-order-2249971d",
;;!   "accept malformed-section-order-2abc1fec",
;;!   "accept malformed-section-order-2aec461d",
;;!   "accept malformed-section-order-2c4ea095",
;;!   "accept malformed-section-order-339c8d1d",
;;!   "accept malformed-section-order-352f0dc7",
;;!   "accept malformed-section-order-3c0f15ec",
;;!   "accept malformed-section-order-3c3f3c1d",
;;!   "accept malformed-section-order-44b1c4ec",
;;!   "accept malformed-section-order-44ef831d",
;;!   "accept malformed-section-order-4651dd95",
;;!   "accept malformed-section-order-4d620bec",
;;!   "accept malformed-section-order-4d92321d",
;;!   "accept malformed-section-order-4ef48c95",
;;!   "accept malformed-section-order-5642791d",
;;!   "accept malformed-section-order-57a4d395",
;;!   "accept malformed-section-order-57d4f9c7",
;;!   "accept malformed-section-order-60478295",
;;!   "accept malformed-section-order-719a7895",
;;!   "accept malformed-section-order-71d836c7",
;;!   "accept malformed-section-order-78e8651d",
;;!   "accept malformed-section-order-7a4abf95",
;;!   "accept malformed-section-order-7a7ae5c7",
;;!   "accept malformed-section-order-82ed6e95",
;;!   "accept malformed-section-order-832b2cc7",
;;!   "accept malformed-section-order-8b9db595",
;;!   "accept malformed-section-order-8bcddbc7",
;;!   "accept malformed-section-order-8ce756fe",
;;!   "accept malformed-section-order-92a75232",
;;!   "accept malformed-section-order-94406495",
;;!   "accept malformed-section-order-974f23c9",
;;!   "accept malformed-section-order-9d15b0b7",
;;!   "accept malformed-section-order-9d20d1c7",
;;!   "accept malformed-section-order-a5d118c7",
;;!   "accept malformed-section-order-ae68a6b7",
;;!   "accept malformed-section-order-ae73c7c7",
;;!   "accept malformed-section-order-b70b55b7",
;;!   "accept malformed-section-order-b74913e9",
;;!   "accept malformed-section-order-b8628f20",
;;!   "accept malformed-section-order-b86db030",
;;!   "accept malformed-section-order-bfbb9cb7",
;;!   "accept malformed-section-order-bfebc2e9",
;;!   "accept malformed-section-order-c11df730",
;;!   "accept malformed-section-order-c85e4bb7",
;;!   "accept malformed-section-order-c89c09e9",
;;!   "accept malformed-section-order-c8dab4b0",
;;!   "accept malformed-section-order-c9c0a630",
;;!   "accept malformed-section-order-d10e92b7",
;;!   "accept malformed-section-order-d2583420",
;;!   "accept malformed-section-order-d295f251",
;;!   "accept malformed-section-order-d3f84cca",
;;!   "accept malformed-section-order-d9b141b8",
;;!   "accept malformed-section-order-db38a151",
;;!   "accept malformed-section-order-dc9afbca",
;;!   "accept malformed-section-order-e26188b8",
;;!   "accept malformed-section-order-e3e8e852",
;;!   "accept malformed-section-order-e54b42ca",
;;!   "accept malformed-section-order-eb41f5e9",
;;!   "accept malformed-section-order-ededf1ca",
;;!   "accept malformed-section-order-f3e4a4e9",
;;!   "accept malformed-section-order-fc572db8",
;;!   "accept malformed-section-order-ff40e7ca",
;;! ]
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
