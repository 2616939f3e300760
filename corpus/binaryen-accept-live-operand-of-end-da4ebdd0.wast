;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:end"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "A block leaves the results of its block type, even if it never ends. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 10
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: control flow returns with unexpected type. I32 is not a (ref null func), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: type mismatch: expression has type i32 but expected funcref" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: type error in fallthru[0] (expected funcref, got i32) @+35" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected (ref null func), found i32 (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected funcref, found i32 (at offset 0x23)" }
(assert_invalid
  (module
    (func (result funcref)
      block (result i32)
        unreachable
        br_on_cast 1 (ref func) (ref func)
        unreachable
      end))
  "type mismatch")
