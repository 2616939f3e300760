;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "jsc/accept/live/undeclared-function"
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! rule = "undeclared-function"
;;! note = "Instr_ok/ref.func needs a function that is named outside of the bodies. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 58: function index is not declared in a section before the code section" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #1 failed: undeclared reference to function #1 @+59" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.func: function 1 is named only in bodies (at offset 0x3a, in function 1)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "undeclared function reference (at offset 0x3a)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "undeclared function reference (at offset 0x3a)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:undeclared-function", "at:ref.func"] },
;;! ]
(assert_invalid
  (module
    (type (func))
    (type (array funcref))
    (import "" "" (func (type 0)))
    (table 0 anyref array.new_fixed 1 0)
    (global anyref ref.func 0 array.new_fixed 1 1)
    (func (type 0)
      ref.func 1
      unreachable))
  "undeclared function reference")
