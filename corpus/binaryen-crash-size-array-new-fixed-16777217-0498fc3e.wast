;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "open"
;;! signature = "binaryen/crash/size:array-new-fixed>=16777217"
;;! severity = "crash"
;;! summary = "binaryen crashes on a module that reaches 16777217 operands of array.new_fixed."
;;! nearest = """
;;! - (elem funcref (array.new_fixed 0 16777217))
;;! """
;;! diverges = { binaryen = "crash" }
;;! rule = "stack-underflow"
;;! note = "A validator must say that the operands are missing, not first make room for that many. wasmparser abstains at this size, so the case is open. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1078730323
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "out of memory: passed its cap of 2048 MiB" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_fixed: type mismatch: expected i32, found nothing (at offset 0x14)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "value:segment=5"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1072324609", "huge-count:array.new_fixed", "value:segment=5"], message = "fatal-aborted-build-with-sassertions-for-more-info" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1073741817", "huge-count:array.new_fixed", "value:segment=5"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "constant:array.new_fixed"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1072324609", "huge-count:array.new_fixed", "value:form=64"], message = "fatal-aborted-build-with-sassertions-for-more-info" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1073741813", "huge-count:array.new_fixed", "instruction:array.new_fixed", "instruction:struct.new_default"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1073741818", "huge-count:array.new_fixed", "value:form=64"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "instruction:array.new_fixed", "scaffolding:i64.eqz"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "instruction:array.new_fixed", "scaffolding:i64.const"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1073741808", "huge-count:array.new_fixed", "instruction:array.new_fixed", "scaffolding:i64.const"], message = "fatal-memory-access-out-bounds" },
;;!   { verdict = "crash", needs = ["size:array-new-fixed>=1073741794", "huge-count:array.new_fixed", "instruction:array.new_fixed", "scaffolding:nop"], message = "fatal-memory-access-out-bounds" },
;;! ]
(assert_invalid
  (module
    (type (array i32))
    (elem funcref (array.new_fixed 0 16777217)))
  "type mismatch")
