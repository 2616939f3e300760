;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "jsc/accept/live/label-type:br_on_cast_fail"
;;! diverges = { jsc = "accept" }
;;! rule = "label-type"
;;! note = "Instr_ok/br_on_cast_fail needs a label whose type ends in a reference, which rt_1 less rt_2 matches. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: br_on target does not expect a value (at 0:33)]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 27: type mismatch: branch target type has no value types" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: br_on_cast_fail must target a branch of arity at least 1 @+27" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast_fail: the label's last type is not a reference (at offset 0x1b, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected a reference type, found nothing (at offset 0x1b)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected a reference type, found nothing (at offset 0x1b)" }
(assert_invalid
  (module
    (func (param (ref 0))
      local.get 0
      br_on_cast_fail 0 (ref 0) (ref 0)
      unreachable))
  "type mismatch")
