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
(assert_invalid
  (module
    (type (struct))
    (func
      struct.set 0 0))
  "unknown field")
