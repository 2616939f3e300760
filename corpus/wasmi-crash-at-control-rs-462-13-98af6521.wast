;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmi/crash/at:control.rs:462:13"
;;! severity = "crash"
;;! summary = "wasmi crashes at control.rs:462:13, with loop."
;;! diverges = { wasmi = "crash" }
;;! note = "A body ends with the end that closes it (Bfunc), so this one is malformed. An engine must refuse it, not abort. (Model-labelled.)"
;;! rule = "body-size"
;;! generator = "mutate"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: unexpected end (at 0:28)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 2: function body size doesn't match the expected size, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 23: function body length mismatch" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: trailing code after function end @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "0000018: error: function body shorter than given size" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "bytes follow the function's last end (at offset 0x18, in function 0)" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "crash", message = "exit status: 101: thread 'main' panicked at control.rs:462:13: out of bounds control frame at depth (=0) for stack of height (=0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "operators remaining after end of function body or expression (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "operators remaining after end of function body or expression (at offset 0x18)" }
;;! stderr = """
;;! 
;;! thread 'main' (9097) panicked at wasmi-2.0.6/src/engine/translator/func/stack/control.rs:462:13:
;;! out of bounds control frame at depth (=0) for stack of height (=0)
;;! note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:control.rs:462:13"] },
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
;;   0x0012  0a 08                     code section of size 8
;;   0x0014  01                          count 1
;;   0x0015  06                          body of size 6
;;   0x0016  00                            count 0
;;   0x0017  0b                            end
;;   0x0018  03                            loop
;;   0x0019  40                            block type none
;;   0x001a  0b                            end
;;   0x001b  0b                            end
;; The fault is at 0x0018 (byte 03): bytes follow the function's last end.
;; A function body's last end is its last byte.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
    "\01\00\0a\08\01\06\00\0b\03\40\0b\0b")
  "section size mismatch")
