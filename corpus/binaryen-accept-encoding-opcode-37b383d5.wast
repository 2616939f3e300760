;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/encoding/opcode"
;;! severity = "lax-encoding"
;;! summary = "binaryen does not always check the encoding rule opcode for the code section."
;;! diverges = { binaryen = "accept" }
;;! note = "No instruction of these features has the opcode 0xfb 0x1f. (Model-labelled.)"
;;! rule = "opcode"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 4: invalid extended GC op 31, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 24: unrecognized opcode: fb 1f" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: Invalid opcode 0xfb1f (enable with --experimental-wasm-shared) @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000019: error: unexpected opcode: 0xfb" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unknown opcode 0xfb 0x1f (at offset 0x18, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown 0xfb subopcode: 0x1f (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown 0xfb subopcode: 0x1f (at offset 0x18)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:opcode", "at:code"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-opcode-dead-fd4fdc3a",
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
;;   0x0012  0a 07                     code section of size 7
;;   0x0014  01                          count 1
;;   0x0015  05                          body of size 5
;;   0x0016  00                            count 0
;;   0x0017  00                            unreachable
;;   0x0018  fb 1f 0b                      raw bytes
;; The fault is at 0x0018 (byte fb): unknown opcode 0xfb 0x1f.
;; An opcode is one that the binary format defines.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\07\01\05\00\00\fb\1f\0b")
  "illegal opcode")
