;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/crash/at:Assertion failed: size > 1 at wasm-ir-builder.cpp:565"
;;! severity = "crash"
;;! summary = "binaryen crashes at Assertion failed: size > 1 at wasm-ir-builder.cpp:565, on a module with struct.get."
;;! diverges = { binaryen = "crash" }
;;! note = "Whatever the module, a validator must answer, not abort. The record also covers the crashes without a message on a field index that is out of range. (Model-labelled.)"
;;! rule = "unknown-field"
;;! generator = "checklist"
;;! seed = 1979796368
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: size > 1, at: wasm-ir-builder.cpp,565,pop). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 7: struct.get field immediate 1 is out of bounds, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 29: field index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid field index: 1 @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.get: unknown field 1 (at offset 0x1d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x1d)" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: size > 1, at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/wasm/wasm-ir-builder.cpp,565,pop). Build with -sASSERTIONS for more info."""
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: size > 1 at wasm-ir-builder.cpp:565"] },
;;!   { verdict = "crash", needs = ["place:dead", "instruction:struct.get", "scaffolding:ref.null", "code:dead", "value:form=95"], all-probes = true },
;;!   { verdict = "crash", needs = ["place:dead", "instruction:struct.get_s", "scaffolding:ref.null", "code:dead", "value:form=95"], all-probes = true },
;;!   { verdict = "crash", needs = ["place:dead", "instruction:struct.get_u", "scaffolding:ref.null", "code:dead", "value:form=95"], all-probes = true },
;;!   { verdict = "crash", needs = ["instruction:struct.get_s"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["instruction:struct.get_u"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["instruction:struct.get"], message = "fatal-memory-access-out-bounds" },
;;! ]
;;! covers.probes = [
;;!   "crash invalid-unknown-field-struct.get-27d551ab",
;;!   "crash invalid-unknown-field-struct.get-31a32dfc",
;;!   "crash invalid-unknown-field-struct.get-5be71dc0",
;;!   "crash invalid-unknown-field-struct.get-aa53c319",
;;!   "crash invalid-unknown-field-struct.get_s-20de0e43",
;;!   "crash invalid-unknown-field-struct.get_s-6c271bdf",
;;!   "crash invalid-unknown-field-struct.get_u-4e9208b4",
;;!   "crash invalid-unknown-field-struct.get_u-7e1bbc8c",
;;! ]
(assert_invalid
  (module
    (type (struct (field i32)))
    (func
      ref.null 0
      struct.get 0 1
      drop))
  "unknown field")
