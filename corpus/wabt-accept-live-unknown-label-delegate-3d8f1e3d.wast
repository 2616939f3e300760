;;! format = 1
;;! features = "wasm1,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/unknown-label:delegate"
;;! severity = "invalid-live-code"
;;! summary = "wabt does not always check the rule unknown-label for delegate, in live code too."
;;! diverges = { wabt = "accept" }
;;! rule = "unknown-label"
;;! note = "A delegate must name a label that exists. Here it names label 2^32 - 1. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2841"
;;! upstream-state = "fixed in main"
;;! generator = "checklist"
;;! seed = 7
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] unexpected false: all delegate targets must be valid, on (try $label (result i32) (do (local.get $0) ) (delegate $label) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 11: delegate target 4294967295 exceeds control stack size 1, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: delegate depth exceeds current nesting level" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid branch depth: 4294967295 @+29" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "delegate: unknown label 4294967295 (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown label: branch depth too large (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "lacks legacy-exceptions" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-label", "at:delegate"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-unknown-label-delegate-9182b367",
;;! ]
(assert_invalid
  (module
    (func (param i32)
      try (result i32)
        local.get 0
      delegate 4294967295
      unreachable))
  "unknown label")
