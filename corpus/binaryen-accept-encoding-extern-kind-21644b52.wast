;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/extern-kind"
;;! diverges = { binaryen = "accept" }
;;! rule = "extern-kind"
;;! note = "The kind of an import or export (Bexterntype, Bexternidx) is one of the bytes 0x00 to 0x04. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 21: can't get 0th Export's kind, named ''" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 21: unexpected export kind" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "invalid export kind 0x83 @+20" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000015: error: invalid export external kind: 131" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x83 is not a kind of import or export (at offset 0x14)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid leading byte (0x83) for external kind (at offset 0x14)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid leading byte (0x83) for external kind (at offset 0x14)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:extern-kind", "at:export"] },
;;!   { verdict = "accept", needs = ["rule:extern-kind", "at:import"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-extern-kind-2b4e158a",
;;!   "accept malformed-extern-kind-481e3a7d",
;;!   "accept malformed-extern-kind-be254a6b",
;;!   "accept malformed-extern-kind-cbaa2392",
;;!   "accept malformed-extern-kind-d9cc8488",
;;! ]
;; With the usual bytes, it would read:
;; (module
;;   (global i32 i32.const 0)
;;   (export "" (global 0))
;; )
;; Odd bytes:
;;   0x0014  83 00: import or export kind 0x03, with 1 byte of padding; usually 03
;; The fault is at 0x0014 (byte 83): 0x83 is not a kind of import or export.
;; The kind of an import or export is a byte from 0 to 4.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\06\06\01\7f\00\41\00\0b"
    "\07\05\01\00\83\00\00")
  "malformed import kind")
