;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/cast-flags"
;;! diverges = { binaryen = "accept" }
;;! rule = "cast-flags"
;;! note = "Bcastop is one of the bytes 0x00 to 0x03. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: Too few values on stack for block. Block expects 1, but only 0 were present. Block has signature: (I32) -> [I32], in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: not enough arguments on the stack for block (need 1, got 0) @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000024: error: unexpected opcode: 0xfb" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: 0x80 is not a cast's flags (at offset 0x25, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "blocks, loops, and ifs may only produce a resulttype when multi-value is not enabled (at offset 0x1c)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:cast-flags", "at:br_on_cast", "place:dead"] },
;;!   { verdict = "accept", needs = ["rule:cast-flags", "at:br_on_cast"] },
;;!   { verdict = "accept", needs = ["rule:cast-flags", "at:br_on_cast_fail"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-cast-flags-br_on_cast-dead-dd63673c",
;;!   "accept malformed-cast-flags-br_on_cast-ea808eaf",
;;!   "accept malformed-cast-flags-br_on_cast_fail-8b6a215f",
;;!   "accept malformed-cast-flags-br_on_cast_fail-dead-e60e7ea0",
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 09                     type section of size 9
;;   0x000a  02                          count 2
;;   0x000b  60                          form 0x60
;;   0x000c  00                          count 0
;;   0x000d  00                          count 0
;;   0x000e  60                          form 0x60
;;   0x000f  01                          count 1
;;   0x0010  7f                          type i32
;;   0x0011  01                          count 1
;;   0x0012  7f                          type i32
;;   0x0013  03 02                     function section of size 2
;;   0x0015  01                          count 1
;;   0x0016  01                          type index 1
;;   0x0017  0a 13                     code section of size 19
;;   0x0019  01                          count 1
;;   0x001a  11                          body of size 17
;;   0x001b  00                            count 0
;;   0x001c  02                            block
;;   0x001d  00                            block type index 0
;;   0x001e  00                            unreachable
;;   0x001f  0b                            end
;;   0x0020  02                            block
;;   0x0021  01                            block type index 1
;;   0x0022  00                            unreachable
;;   0x0023  fb 18                         br_on_cast
;;   0x0025  80 00                         cast flags 0x00
;;   0x0027  00                            label index 0
;;   0x0028  70                            heap type func
;;   0x0029  7f                            heap type i32
;;   0x002a  0b                            end
;;   0x002b  0b                            end
;; Odd bytes:
;;   0x0025  80 00: cast flags 0x00, with 1 byte of padding; usually 00
;; The fault is at 0x0025 (byte 80): br_on_cast: 0x80 is not a cast's flags.
;; The flags of br_on_cast are a byte from 0 to 3.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\09\02\60\00\00\60\01"
    "\7f\01\7f\03\02\01\01\0a\13\01\11\00\02\00\00\0b"
    "\02\01\00\fb\18\80\00\00\70\7f\0b\0b")
  "malformed br_on_cast flags")
