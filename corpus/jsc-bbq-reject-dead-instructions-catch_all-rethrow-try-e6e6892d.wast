;;! format = 1
;;! features = "wasm1,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc-bbq/reject/dead/instructions:catch_all+rethrow+try"
;;! severity = "valid-refused"
;;! summary = "jsc-bbq refuses a valid module that has catch_all, rethrow and try, in dead code only."
;;! nearest = """
;;! - rethrow 1
;;! + unreachable
;;! + unreachable
;;! """
;;! family = "jsc"
;;! diverges = { jsc = "reject", jsc-bbq = "reject" }
;;! note = "The label of rethrow names the enclosing catch_all, in dead code too. JavaScriptCore refuses it in every tier. (Model-labelled.)"
;;! generator = "run"
;;! seed = 1488514757
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 9: br / br_if's target 1 exceeds control stack size 1, in function at index 0" }
;;! oracles.jsc-bbq = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 9: br / br_if's target 1 exceeds control stack size 1, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:catch_all", "instruction:rethrow", "instruction:try", "code:dead"], message = "doesn-parse-byte-target-exceeds-control-stack-size-index" },
;;! ]
(module
  (func
    unreachable
    try
    catch_all
      block
        rethrow 1
      end
    end))
