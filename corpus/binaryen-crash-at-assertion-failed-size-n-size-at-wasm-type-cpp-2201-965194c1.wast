;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/crash/at:Assertion failed: size() + n >= size() at wasm-type.cpp:2201"
;;! severity = "crash"
;;! summary = "binaryen crashes at Assertion failed: size() + n >= size() at wasm-type.cpp:2201."
;;! diverges = { binaryen = "crash" }
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! rule = "unexpected-end"
;;! generator = "mutate"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: size() + n >= size(), at: wasm-type.cpp,2201,grow). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 17: number of types for recursion group at position 0 is too big 4294967295 maximum 1000000" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 17: too many types" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "recursive group size of 4294967295 exceeds internal limit of 1000000 @+12" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "unexpected end (at offset 0x11)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "rec group types size is out of bounds (at offset 0xc)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "rec group types size is out of bounds (at offset 0xc)" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: size() + n >= size(), at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/wasm/wasm-type.cpp,2201,grow). Build with -sASSERTIONS for more info."""
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: size() + n >= size() at wasm-type.cpp:2201"] },
;;! ]
;; It has no text. Its fields are:
;;   0x0000  00 61 73 6d 01 00 00 00   magic number and version
;;   0x0008  01 07                     type section of size 7
;;   0x000a  02                          count 2
;;   0x000b  4e ff ff ff ff 0f           raw bytes
;; The fault is at 0x0011 (the end): unexpected end.
;; Every item ends within its function body, section and module.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\01\07\02\4e\ff\ff\ff\ff"
    "\0f")
  "unexpected end")
