;;! format = 1
;;! features = "wasm1,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc/reject/instructions:delegate+try/doesn-t-validate-target-isn-a-or-the-top-level"
;;! diverges = { jsc = "reject" }
;;! note = "In the legacy exceptions specification, delegate may name any label that is defined outside its try, in dead code too. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: delegate target isn't a try or the top level block, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:delegate", "instruction:try"], message = "doesn-validate-target-isn-the-top-level-index" },
;;! ]
;;! covers.probes = [
;;!   "reject valid-unknown-label-delegate-6ec75356",
;;! ]
(module
  (func
    block
      try
      delegate 0
    end))
