;;! format = 1
;;! features = "wasm1,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc-ipint/reject/instructions:delegate+try"
;;! severity = "valid-refused"
;;! summary = "jsc-ipint refuses a valid module that has delegate and try."
;;! family = "jsc"
;;! diverges = { jsc = "reject", jsc-ipint = "reject" }
;;! note = "In the legacy exceptions specification, delegate may name any label that is defined outside its try. It probably shares its cause with the other delegate cases. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: delegate target isn't a try block, in function at index 0" }
;;! oracles.jsc-ipint = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: delegate target isn't a try block, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:delegate", "instruction:try"], message = "doesn-validate-target-isn-index" },
;;! ]
(module
  (func
    block
      try
        unreachable
      delegate 0
    end))
