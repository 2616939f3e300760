;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/undeclared-function"
;;! diverges = { binaryen = "accept" }
;;! rule = "undeclared-function"
;;! note = "Instr_ok/ref.func needs a function that is named outside of the bodies. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: ref.func index 0 isn't declared, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 23: function index is not declared in a section before the code section" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: undeclared reference to function #0 @+24" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000019: error: function 0 is not declared in any elem sections" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.func: function 0 is named only in bodies (at offset 0x17, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "undeclared function reference (at offset 0x17)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "undeclared function reference (at offset 0x17)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:undeclared-function", "at:ref.func"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (func
      ref.func 0
      unreachable))
  "undeclared function reference")
