;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "jsc/reject/dead/instructions:catch+rethrow+try/doesn-parse-byte-target-exceeds-control-stack-size-index"
;;! severity = "valid-refused"
;;! summary = "jsc refuses a valid module that has catch, rethrow and try together, in dead code only."
;;! diverges = { jsc = "reject" }
;;! note = "A rethrow may name any enclosing catch. This may be the fault of the other rethrow case, at another depth. (Model-labelled.)"
;;! generator = "tree"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 10: br / br_if's target 1 exceeds control stack size 1, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["instruction:catch", "instruction:rethrow", "instruction:try", "code:dead", "type:defined"], message = "doesn-parse-byte-target-exceeds-control-stack-size-index" },
;;!   { verdict = "reject", needs = ["instruction:catch", "instruction:rethrow", "instruction:try", "scaffolding:block", "code:dead"], message = "doesn-parse-byte-target-exceeds-control-stack-size-index" },
;;! ]
(module
  (type (func))
  (tag (type 0))
  (func (type 0)
    unreachable
    try (type 0)
    catch 0
      block (type 0)
        rethrow 1
      end
    end))
