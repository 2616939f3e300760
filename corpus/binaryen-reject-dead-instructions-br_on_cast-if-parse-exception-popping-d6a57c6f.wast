;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/reject/dead/instructions:br_on_cast+if/parse-exception-popping-from-empty-stack"
;;! severity = "valid-refused"
;;! summary = "binaryen refuses a valid module that has br_on_cast and if together, in dead code only."
;;! diverges = { binaryen = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "smith"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: popping from empty stack (at 0:39)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_cast", "instruction:if", "code:dead"], message = "parse-exception-popping-from-empty-stack" },
;;! ]
(module
  (type (func (result anyref)))
  (func (type 0) (result anyref)
    unreachable
    if (type 0) (result anyref)
      unreachable
      br_on_cast 0 (ref none) (ref none)
    else
      unreachable
    end
    drop))
