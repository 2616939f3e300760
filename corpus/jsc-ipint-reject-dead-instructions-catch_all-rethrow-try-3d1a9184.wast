;;! format = 1
;;! features = "wasm1,multi-value,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc-ipint/reject/dead/instructions:catch_all+rethrow+try"
;;! severity = "valid-refused"
;;! summary = "jsc-ipint refuses a valid module that has catch_all, rethrow and try, with the type defined, in dead code only."
;;! family = "jsc"
;;! diverges = { jsc = "reject", jsc-ipint = "reject" }
;;! note = "In the legacy exceptions specification, rethrow may name the label of a catch_all, in dead code too. It probably shares its cause with the other rethrow cases. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: rethrow doesn't refer to a catch block, in function at index 0" }
;;! oracles.jsc-ipint = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: rethrow doesn't refer to a catch block, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:catch_all", "instruction:rethrow", "instruction:try", "code:dead", "type:defined"], message = "doesn-validate-refer-index" },
;;!   { verdict = "reject", needs = ["instruction:catch_all", "instruction:rethrow", "instruction:try", "code:dead"], message = "doesn-validate-refer-index" },
;;! ]
(module
  (type (func))
  (func (type 0)
    unreachable
    try (type 0)
    catch_all
      rethrow 0
    end))
