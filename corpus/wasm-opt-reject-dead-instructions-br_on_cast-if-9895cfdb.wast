;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/dead/instructions:br_on_cast+if"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module that has br_on_cast and if together, in dead code only."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "Instr_ok/unreachable discards the operands before it, and an if leaves the results of its block type. It probably shares its cause with dead/condition-of:if. (Model-labelled.)"
;;! generator = "dense"
;;! seed = 4113551596
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "vector" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "vector" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:br_on_cast", "instruction:if", "code:dead"], message = "vector" },
;;!   { verdict = "reject", needs = ["instruction:br_on_cast_fail", "instruction:if", "code:dead"], message = "vector" },
;;! ]
(module
  (func (result i32 i32 funcref)
    unreachable
    if (result i32 i32 funcref)
      unreachable
      br_on_cast 0 (ref nofunc) (ref nofunc)
    else
      unreachable
    end))
