;;! format = 1
;;! features = "wasm3,threads,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "v8-turbofan/timeout/size:label-index>=65664"
;;! severity = "crash"
;;! summary = "v8-turbofan hangs on a module in which a label's depth reaches 65664, with br and loop."
;;! family = "v8"
;;! diverges = { v8-turbofan = "timeout" }
;;! note = "The module is valid, and Liftoff compiles it in time. The specification sets no bound on time, so this is a fault only in that a small module can stall the engine. (Model-labelled.)"
;;! generator = "large"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.v8-turbofan = { version = "14.6.202.34 (node 26.10.0)", verdict = "timeout" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "limit: nesting" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["size:label-index@br>=65664"] },
;;! ]
;; (module
;;   (type (func (result i32)))
;;   (func (type 0) (result i32)
;;     loop
;;   ;; ... 65663 more like the line above
;;                         i32.const 0
;;                         br 65664
;;                         unreachable
;;                         end
;;   ;; ... 65663 more like the line above
;;     unreachable
;;   )
;; )
(module binary
  "\00\61\73\6d\01\00\00\00\01\05\01\60\00\01\7f\03"
  "\02\01\00\0a\8e\83\0c\01\8a\83\0c\00"
  (@repeat 65664 "\03\40")
  "\41\00\0c\80\81\04\00"
  (@repeat 65664 "\0b")
  "\00\0b")
