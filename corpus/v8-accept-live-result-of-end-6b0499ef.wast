;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/live/result-of:end"
;;! diverges = { v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves the results of its block type (Instr_ok/block, Instr_ok/loop), not the types of the values that matched them. (Model-labelled.)"
;;! upstream = "a comment at PopControl in V8's src/wasm/function-body-decoder-impl.h"
;;! upstream-state = "deliberate"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] function body type must match, if function returns, on (loop (result anyref) (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. (ref null any) is not a (ref any), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type anyref but expected (ref any)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref any), found (ref null any) (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x20)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:loop"] },
;;! ]
;;! covers.probes = [
;;!   "accept malformed-type-code-loop-11735493",
;;!   "accept malformed-type-code-loop-3fb9b933",
;;!   "accept malformed-type-code-loop-dead-083ae6c2",
;;! ]
(assert_invalid
  (module
    (func (param (ref any)) (result (ref any))
      loop (result anyref)
        local.get 0
      end))
  "type mismatch")
