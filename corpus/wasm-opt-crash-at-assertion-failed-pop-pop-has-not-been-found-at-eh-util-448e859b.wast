;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,exceptions,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wasm-opt/crash/at:Assertion failed: pop && \"Pop has not been found at eh-utils.cpp:122"
;;! severity = "crash"
;;! summary = "wasm-opt crashes at Assertion failed: pop && \"Pop has not been found at eh-utils.cpp:122, with br, catch and try."
;;! family = "binaryen"
;;! diverges = { binaryen = "crash", wasm-opt = "crash" }
;;! note = "The values of a catch may be left unused, and code after br is valid for any operands. A tool must not abort on a valid module. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: pop && \"Pop has not been found in this catch\", at: eh-utils.cpp,122,handleBlockNestedPop). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "crash", message = "fatal: Aborted(Assertion failed: pop && \"Pop has not been found in this catch\", at: eh-utils.cpp,122,handleBlockNestedPop). Build with -sASSERTIONS for more info." }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "cannot be set to these features" }
;;! stderr = """
;;! fatal: Aborted(Assertion failed: pop && \"Pop has not been found in this catch\", at: /home/runner/work/binaryen.js/binaryen.js/binaryen/src/ir/eh-utils.cpp,122,handleBlockNestedPop). Build with -sASSERTIONS for more info."""
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: pop && \"Pop has not been found at eh-utils.cpp:122"] },
;;! ]
(module
  (tag (param i32 i32 i32 i64 i32 i64))
  (func (result i64 i32 i64)
    i64.const 0
    try (result i32)
      i32.const 0
    catch 0
      br 1
      i64.const 0
      block (param i32 i32 i32 i64 i32 i64)
        drop
        drop
        drop
        drop
        drop
        drop
      end
    end
    i64.const 0))
