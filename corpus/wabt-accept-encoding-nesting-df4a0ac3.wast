;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wabt/accept/encoding/nesting"
;;! severity = "lax-encoding"
;;! summary = "wabt does not always check the encoding rule nesting for catch."
;;! diverges = { wabt = "accept" }
;;! note = "In the legacy exceptions specification, catch_all is the last clause of a try. (Model-labelled.)"
;;! rule = "nesting"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected catch (at 0:33)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: catch block isn't associated to a try, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: catch cannot follow a catch_all" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: catch after catch-all for try @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "catch: no open block can continue with it (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "`catch` found outside `LegacyTry` block (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "lacks legacy-exceptions" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:nesting", "at:catch"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-nesting-catch-64ab3ca1",
;;!   "accept malformed-nesting-catch-dead-7a155477",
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
;;   0x0012  0d 03                     tag section of size 3
;;   0x0014  01                          count 1
;;   0x0015  00                          reserved byte 0x00
;;   0x0016  00                          type index 0
;;   0x0017  0a 0a                     code section of size 10
;;   0x0019  01                          count 1
;;   0x001a  08                          body of size 8
;;   0x001b  00                            count 0
;;   0x001c  06                            try
;;   0x001d  40                            block type none
;;   0x001e  19                            catch_all
;;   0x001f  07                            catch
;;   0x0020  00                            tag index 0
;;   0x0021  0b                            end
;;   0x0022  0b                            end
;; The fault is at 0x001f (byte 07): catch: no open block can continue with it.
;; else belongs to an if, once; catch, catch_all and delegate belong to a try, in that order.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0d\03\01\00\00\0a\0a\01\08\00\06\40\19\07"
    "\00\0b\0b")
  "END opcode expected")
