;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/crash/at:Assertion failed: curr->index < fields.size() at child-typer.h:1005"
;;! severity = "crash"
;;! summary = "binaryen crashes at Assertion failed: curr->index < fields.size() at child-typer.h:1005."
;;! nearest = """
;;! - struct.atomic.rmw.and seqcst 0 11
;;! + unreachable
;;! """
;;! diverges = { binaryen = "crash" }
;;! rule = "reserved"
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2647467190
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: curr->index < fields.size(), at: child-typer.h,1005,visitStructRMW). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "uses a proposal that the in-house validator lacks" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "uses a proposal that the in-house validator lacks" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "uses a proposal that the in-house validator lacks" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "opcode 0xfe 0x62 is reserved for the shared-everything-threads proposal, which is not implemented (at offset 0x19, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "shared-everything-threads support is not enabled (at offset 0x19)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "shared-everything-threads support is not enabled (at offset 0x19)" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: curr->index < fields.size(), at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/ir/child-typer.h,1005,visitStructRMW). Build with -sASSERTIONS for more info."""
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: curr->index < fields.size() at child-typer.h:1005"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 06                     type section of size 6
;;   0x000a  02                          count 2
;;   0x000b  5f                          form 0x5f
;;   0x000c  00                          count 0
;;   0x000d  60                          form 0x60
;;   0x000e  00                          count 0
;;   0x000f  00                          count 0
;;   0x0010  03 02                     function section of size 2
;;   0x0012  01                          count 1
;;   0x0013  01                          type index 1
;;   0x0014  0a 08                     code section of size 8
;;   0x0016  01                          count 1
;;   0x0017  06                          body of size 6
;;   0x0018  00                            count 0
;;   0x0019  fe 62 00 00 0b                raw bytes
;; The fault is at 0x0019 (byte fe): opcode 0xfe 0x62 is reserved for the shared-everything-threads proposal, which is not implemented.
;; The encodings of a proposal are malformed until it is enabled.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\06\02\5f\00\60\00\00"
    "\03\02\01\01\0a\08\01\06\00\fe\62\00\00\0b")
  "illegal opcode")
