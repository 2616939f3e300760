;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references"
;;! status = "confirmed"
;;! signature = "binaryen/reject/dead/instructions:br_on_null+if"
;;! severity = "valid-refused"
;;! summary = "binaryen refuses a valid module that has br_on_null and if together, in dead code only."
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: popping from empty stack (at 0:33)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_null", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;! ]
(module
  (func (result i32)
    unreachable
    if
      unreachable
      br_on_null 0
      unreachable
    end))
