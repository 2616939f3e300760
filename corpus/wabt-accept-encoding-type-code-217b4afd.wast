;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/type-code"
;;! diverges = { binaryen = "accept", wabt = "accept" }
;;! rule = "type-code"
;;! note = "A type code is one byte (Bvaltype, Babsheaptype). A longer form is a type index (Bheaptype, Bblocktype), which must not be negative. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 11: can't parse Table information" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 12: bad type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid value type 0xef @+11" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0xef is not a reference type (at offset 0xb)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "malformed reference type (at offset 0xb)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "malformed reference type (at offset 0xb)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-code", "at:table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:select", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:if"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try_table", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:block"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:loop"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:try_table"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:select"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:code"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:import"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:element"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:type"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:global"] },
;;!   { verdict = "accept", needs = ["rule:type-code", "at:ref.null@global"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-type-code-1407837f",
;;!   "accept malformed-type-code-32765da9",
;;!   "accept malformed-type-code-3cc241d2",
;;!   "accept malformed-type-code-4cdb5918",
;;!   "accept malformed-type-code-5929d583",
;;!   "accept malformed-type-code-62623861",
;;!   "accept malformed-type-code-86b3c035",
;;!   "accept malformed-type-code-99735ebc",
;;!   "accept malformed-type-code-9e9e8e7c",
;;!   "accept malformed-type-code-9fbc1761",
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
;;!   "accept malformed-type-code-c1d8efd6",
;;!   "accept malformed-type-code-c48d0fc0",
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
;;!   "accept malformed-type-code-ref.null-13533617",
;;!   "accept malformed-type-code-ref.null-b915f5df",
;;!   "accept malformed-type-code-ref.null-dead-75234b87",
;;!   "accept malformed-type-code-ref.null-dead-810a6cb6",
;;!   "accept malformed-type-code-ref.null-dead-a06ea56e",
;;!   "accept malformed-type-code-ref.null-e3b396bf",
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
;;   (table 0 externref)
;; )
;; Odd bytes:
;;   0x000b  ef 7f: type extern, with 1 byte of padding; usually 6f
;; The fault is at 0x000b (byte ef): 0xef is not a reference type.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\04\05\01\ef\7f\00\00")
  "malformed type")
