;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc/reject/instructions:catch+rethrow+try/doesn-t-validate-refer-to-a-index"
;;! diverges = { jsc = "reject" }
;;! note = "In the legacy exceptions specification, rethrow may name the label of any catch block, in dead code too. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: rethrow doesn't refer to a catch block, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:catch", "instruction:rethrow", "instruction:try", "code:dead"], message = "doesn-validate-refer-index" },
;;! ]
(module
  (tag)
  (func
    unreachable
    try
    catch 0
      rethrow 0
    end))
