;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/catch-kind"
;;! diverges = { binaryen = "accept" }
;;! rule = "catch-kind"
;;! note = "Bcatch begins with one of the bytes 0x00 to 0x03. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: invalid opcode of try_table catch at index 0, opcode 128 is invalid, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 23: invalid try_table catch flags" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid catch kind in try table @+23" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000001b: error: expected valid catch handler" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "try_table: 0x80 is not a kind of catch clause (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid leading byte (0x80) for catch (at offset 0x1a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid leading byte (0x80) for catch (at offset 0x1a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:catch-kind", "at:try_table"], all-probes = true },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 04                     type section of size 4
;;   0x000a  01                          count 1
;;   0x000b  60                          form 0x60
;;   0x000c  00                          count 0
;;   0x000d  00                          count 0
;;   0x000e  03 02                     function section of size 2
;;   0x0010  01                          count 1
;;   0x0011  00                          type index 0
;;   0x0012  0a 0a                     code section of size 10
;;   0x0014  01                          count 1
;;   0x0015  08                          body of size 8
;;   0x0016  00                            count 0
;;   0x0017  1f                            try_table
;;   0x0018  40                            block type none
;;   0x0019  01                            count 1
;;   0x001a  80 00                         catch kind 0x00
;;   0x001c  0b                            tag index 11
;;   0x001d  0b                            label index 11
;; Odd bytes:
;;   0x001a  80 00: catch kind 0x00, with 1 byte of padding; usually 00
;; The fault is at 0x001a (byte 80): try_table: 0x80 is not a kind of catch clause.
;; The kind of a catch clause is a byte from 0 to 3.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\0a\01\08\00\1f\40\01\80\00\0b\0b")
  "malformed catch clause")
