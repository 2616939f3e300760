;;! format = 1
;;! features = "wasm1,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/unknown-label"
;;! diverges = { binaryen = "accept" }
;;! rule = "unknown-label"
;;! note = "In the legacy exceptions specification, delegate needs a label that is defined outside its try. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: delegate target 2 exceeds control stack size 1, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 25: delegate depth exceeds current nesting level" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid branch depth: 2 @+26" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000019: error: invalid depth: 3 (max 1)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "delegate: unknown label 2 (at offset 0x19, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "unknown label: branch depth too large (at offset 0x19)" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "lacks legacy-exceptions" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:unknown-label", "at:delegate"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-unknown-label-delegate-70e9fbc7",
;;!   "accept invalid-unknown-label-delegate-caabe3ba",
;;!   "accept invalid-unknown-label-delegate-f7032f17",
;;!   "accept invalid-unknown-label-delegate-fe6e4ecf",
;;! ]
(assert_invalid
  (module
    (func
      try
      delegate 2))
  "unknown label")
