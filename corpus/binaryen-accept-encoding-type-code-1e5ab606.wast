;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/type-code"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 13: can't get 0th field Type" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 14: bad type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid value type 0xfb @+13" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000c: error: unexpected type form (got 0x5f)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0xfb is not a value type (at offset 0xd)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid value type (at offset 0xd)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid value type (at offset 0xd)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-code", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:select", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.test", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.cast", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast_fail", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try_table", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try_table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:select"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.test"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.cast"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:br_on_cast_fail"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@global"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@element"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-type-code-1407837f",
;;!   "accept malformed-type-code-312245d2",
;;!   "accept malformed-type-code-32765da9",
;;!   "accept malformed-type-code-3cc241d2",
;;!   "accept malformed-type-code-4cdb5918",
;;!   "accept malformed-type-code-5929d583",
;;!   "accept malformed-type-code-62623861",
;;!   "accept malformed-type-code-86b3c035",
;;!   "accept malformed-type-code-99735ebc",
;;!   "accept malformed-type-code-9e9e8e7c",
;;!   "accept malformed-type-code-9fbc1761",
;;!   "accept malformed-type-code-a5e91951",
;;!   "accept malformed-type-code-a5f34b51",
;;!   "accept malformed-type-code-a600e351",
;;!   "accept malformed-type-code-a959ac35",
;;!   "accept malformed-type-code-block-5d5fe5e0",
;;!   "accept malformed-type-code-block-6567b1c1",
;;!   "accept malformed-type-code-block-a0633b4b",
;;!   "accept malformed-type-code-block-d2b2dd7f",
;;!   "accept malformed-type-code-block-dead-1db51f3e",
;;!   "accept malformed-type-code-block-dead-55307591",
;;!   "accept malformed-type-code-block-dead-d8ddba5f",
;;!   "accept malformed-type-code-block-e5ac2700",
;;!   "accept malformed-type-code-block-fc0515df",
;;!   "accept malformed-type-code-br_on_cast-617bd23a",
;;!   "accept malformed-type-code-br_on_cast-88b5acd4",
;;!   "accept malformed-type-code-br_on_cast-dead-00cb8b66",
;;!   "accept malformed-type-code-br_on_cast-dead-9b7acc5a",
;;!   "accept malformed-type-code-br_on_cast_fail-0224aa70",
;;!   "accept malformed-type-code-br_on_cast_fail-a79e6e16",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-2b8b71c2",
;;!   "accept malformed-type-code-br_on_cast_fail-dead-3cdb7086",
;;!   "accept malformed-type-code-c1d8efd6",
;;!   "accept malformed-type-code-c1dfbbd6",
;;!   "accept malformed-type-code-c48d0fc0",
;;!   "accept malformed-type-code-e9ce686c",
;;!   "accept malformed-type-code-f314e5e3",
;;!   "accept malformed-type-code-if-56d044cc",
;;!   "accept malformed-type-code-if-5cedd0a4",
;;!   "accept malformed-type-code-if-7386ee49",
;;!   "accept malformed-type-code-if-85fd65ee",
;;!   "accept malformed-type-code-if-c2debae1",
;;!   "accept malformed-type-code-if-cf48b18b",
;;!   "accept malformed-type-code-if-dead-2ff68030",
;;!   "accept malformed-type-code-if-dead-62d5ca84",
;;!   "accept malformed-type-code-if-dead-8a84bdcb",
;;!   "accept malformed-type-code-loop-11735493",
;;!   "accept malformed-type-code-loop-2e160564",
;;!   "accept malformed-type-code-loop-3fb9b933",
;;!   "accept malformed-type-code-loop-52da903c",
;;!   "accept malformed-type-code-loop-7c4289b9",
;;!   "accept malformed-type-code-loop-c48af0a4",
;;!   "accept malformed-type-code-loop-dead-083ae6c2",
;;!   "accept malformed-type-code-loop-dead-0d5d15d8",
;;!   "accept malformed-type-code-loop-dead-d0725034",
;;!   "accept malformed-type-code-ref.cast-0f22d606",
;;!   "accept malformed-type-code-ref.cast-3b1a0ec0",
;;!   "accept malformed-type-code-ref.cast-dead-29d6bb01",
;;!   "accept malformed-type-code-ref.cast-dead-b075fd27",
;;!   "accept malformed-type-code-ref.null-13533617",
;;!   "accept malformed-type-code-ref.null-1f20440b",
;;!   "accept malformed-type-code-ref.null-b915f5df",
;;!   "accept malformed-type-code-ref.null-d20337d8",
;;!   "accept malformed-type-code-ref.null-dead-75234b87",
;;!   "accept malformed-type-code-ref.null-dead-810a6cb6",
;;!   "accept malformed-type-code-ref.null-dead-86822980",
;;!   "accept malformed-type-code-ref.null-dead-a06ea56e",
;;!   "accept malformed-type-code-ref.null-dead-de28dd88",
;;!   "accept malformed-type-code-ref.null-e3b396bf",
;;!   "accept malformed-type-code-ref.test-5594a384",
;;!   "accept malformed-type-code-ref.test-7a8a1578",
;;!   "accept malformed-type-code-ref.test-dead-0aa826af",
;;!   "accept malformed-type-code-ref.test-dead-3deaf8ad",
;;!   "accept malformed-type-code-select-dead-6ac546fe",
;;!   "accept malformed-type-code-select-f74ba156",
;;!   "accept malformed-type-code-try-312c7db8",
;;!   "accept malformed-type-code-try-66e5815f",
;;!   "accept malformed-type-code-try-9e7ed0d8",
;;!   "accept malformed-type-code-try-dead-0fd08a56",
;;!   "accept malformed-type-code-try-dead-1447da99",
;;!   "accept malformed-type-code-try-dead-526fe717",
;;!   "accept malformed-type-code-try_table-14197cff",
;;!   "accept malformed-type-code-try_table-8c17adfa",
;;!   "accept malformed-type-code-try_table-9ce0eda7",
;;!   "accept malformed-type-code-try_table-daf095ed",
;;!   "accept malformed-type-code-try_table-dead-ab300206",
;;!   "accept malformed-type-code-try_table-dead-e60b5e3d",
;;!   "accept malformed-type-code-try_table-dead-fe47e435",
;;!   "accept malformed-type-code-try_table-dead-fea6f47e",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (type (struct (field v128)))
;; )
;; Odd bytes:
;;   0x000d  fb 7f: type v128, with 1 byte of padding; usually 7b
;; The fault is at 0x000d (byte fb): 0xfb is not a value type.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\01\5f\01\fb\7f\00")
  "malformed type")
