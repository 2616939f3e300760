;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasm-opt/crash/size:array-new-fixed>=16777217"
;;! severity = "crash"
;;! summary = "wasm-opt crashes on a module that reaches 16777217 operands of array.new_fixed, with array.new_fixed."
;;! family = "binaryen"
;;! diverges = { binaryen = "crash", wasm-opt = "crash" }
;;! note = "Whatever the count of an array.new_fixed, a validator must answer, and not first make room for that many operands. The cases with this instruction share one cause. (Model-labelled.)"
;;! rule = "stack-underflow"
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "out of memory: passed its cap of 2048 MiB" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "crash", message = "out of memory: passed its cap of 2048 MiB" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "array.new_fixed: type mismatch: expected i32, found nothing (at offset 0x1a, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "past a limit of the in-house validator" }
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["rule:stack-underflow", "size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "instruction:array.new_fixed"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["module:valid", "size:array-new-fixed>=16777217", "huge-count:array.new_fixed", "instruction:array.new_fixed", "code:dead"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["module:valid", "size:array-new-fixed>=1073741822", "huge-count:array.new_fixed", "instruction:array.new_fixed", "code:dead"], message = "fatal-memory-access-out-bounds" },
;;! ]
(assert_invalid
  (module
    (type (array i32))
    (func
      array.new_fixed 0 16777217))
  "type mismatch")
