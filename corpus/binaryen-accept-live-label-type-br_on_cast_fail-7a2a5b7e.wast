;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/label-type:br_on_cast_fail"
;;! diverges = { binaryen = "accept" }
;;! rule = "label-type"
;;! note = "Instr_ok/br_on_cast_fail needs a label whose type ends in a reference, which rt_1 less rt_2 matches. (Model-labelled.)"
;;! generator = "sweep"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: can't pop empty stack in br_on_cast_fail, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 32: type mismatch: expression has type (ref func) but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: not enough arguments on the stack for br_on_cast_fail (need 1, got 0) @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast_fail: the label's last type is not a reference (at offset 0x20, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected label result type i32, found (ref func) (at offset 0x20)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected label result type i32, found (ref func) (at offset 0x20)" }
(assert_invalid
  (module
    (func (result i32)
      i32.const 0
      if
        unreachable
      else
        unreachable
      end
      br_on_cast_fail 0 (ref func) (ref func)))
  "type mismatch")
