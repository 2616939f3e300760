;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/crash/at:Assertion failed: info->recGroup == nullptr && \"group already assigned\" at wasm-type.cpp:2273"
;;! severity = "crash"
;;! summary = "binaryen crashes at Assertion failed: info->recGroup == nullptr && \"group already assigned\" at wasm-type.cpp:2273."
;;! diverges = { binaryen = "crash" }
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! rule = "composite-code"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: info->recGroup == nullptr && \"group already assigned\", at: wasm-type.cpp,2273,createRecGroup). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 24: 2th Type is non-Func, non-Struct, and non-Array -50" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 24: expected type form" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "unknown type form: 78 @+23" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "0x4e is not a function, struct or array type (at offset 0x17)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid leading byte (0x4e) for type (at offset 0x17)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "invalid leading byte (0x4e) for type (at offset 0x17)" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: info->recGroup == nullptr && \"group already assigned\", at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/wasm/wasm-type.cpp,2273,createRecGroup). Build with -sASSERTIONS for more info."""
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: info->recGroup == nullptr && \"group already assigned\" at wasm-type.cpp:2273"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 0f                     type section of size 15
;;   0x000a  01                          count 1
;;   0x000b  4e 03 5f 02 63 02 01 78 01 5e 78 00 4e 63    raw bytes
;; The fault is at 0x0017 (byte 4e): 0x4e is not a function, struct or array type.
;; A defined type is a function, a struct or an array.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\0f\01\4e\03\5f\02\63"
    "\02\01\78\01\5e\78\00\4e\63")
  "malformed definition type")
