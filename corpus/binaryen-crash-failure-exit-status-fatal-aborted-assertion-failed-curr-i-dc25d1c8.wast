;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/crash/failure:exit-status-fatal-aborted-assertion-failed-curr-index-child-visitstructset"
;;! diverges = { binaryen = "crash" }
;;! rule = "unknown-field"
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "exit status: 2: fatal: Aborted(Assertion failed: curr->index < fields.size(), at: child-typer.h,990,visitStructSet). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 3: can't pop empty stack in struct.set value, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 25: field index out of range" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid field index: 0 @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "struct.set: unknown field 0 (at offset 0x19, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x19)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "unknown field: field index out of bounds (at offset 0x19)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: curr->index < fields.size() at child-typer.h:990"] },
;;! ]
;;! covers.probes = [
;;!   "crash invalid-unknown-field-struct.set-04a6643a",
;;!   "crash invalid-unknown-field-struct.set-42bf5c50",
;;!   "crash invalid-unknown-field-struct.set-5bafb41c",
;;!   "crash invalid-unknown-field-struct.set-71f0056b",
;;!   "crash invalid-unknown-field-struct.set-c8dd80b6",
;;!   "crash invalid-unknown-field-struct.set-dead-3dc53f69",
;;!   "crash invalid-unknown-field-struct.set-dead-ea3c3a93",
;;!   "crash invalid-unknown-field-struct.set-eaf10f8a",
;;!   "crash invalid-unknown-field-struct.set-fcd1089f",
;;! ]
(assert_invalid
  (module
    (type (struct))
    (func
      struct.set 0 0))
  "unknown field")
