;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/crash/at:Assertion failed: table->type.isRef() at module-utils.cpp:882"
;;! severity = "crash"
;;! summary = "binaryen crashes at Assertion failed: table->type.isRef() at module-utils.cpp:882."
;;! diverges = { binaryen = "crash" }
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! rule = "type-code"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: table->type.isRef(), at: module-utils.cpp,882,operator()). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: Table type should be a ref type, got I32" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 15: bad type" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Invalid table type i32 @+14" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "000000f: error: table elem type must be a reference type" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x7f is not a reference type (at offset 0xe)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "malformed reference type (at offset 0xe)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "malformed reference type (at offset 0xe)" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: table->type.isRef(), at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/ir/module-utils.cpp,882,operator()). Build with -sASSERTIONS for more info."""
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: table->type.isRef() at module-utils.cpp:882"] },
;;! ]
;;! covers.probes = [
;;!   "crash malformed-type-code-3472871d",
;;!   "crash malformed-type-code-b45d373e",
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  02 07                     import section of size 7
;;   0x000a  01                          count 1
;;   0x000b  00                          name of size 0
;;   0x000c  00                          name of size 0
;;   0x000d  01                          import or export kind 0x01
;;   0x000e  7f                          type i32
;;   0x000f  00                          limits flags 0x00
;;   0x0010  00                          limit 0
;; The fault is at 0x000e (byte 7f): 0x7f is not a reference type.
;; A value or heap type is one of the single-byte codes, or a type index that is not negative.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\02\07\01\00\00\01\7f\00"
    "\00")
  "malformed type")
