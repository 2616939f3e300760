;;! format = 1
;;! features = "wasm1,multi-value,legacy-exceptions"
;;! status = "confirmed"
;;! signature = "binaryen/accept/dead/operand-of:catch"
;;! severity = "invalid-dead-code"
;;! summary = "binaryen does not always check the rule type-mismatch for catch_all, in dead code only."
;;! diverges = { binaryen = "accept", jsc = "accept" }
;;! note = "Dead code is typed by the same rules as live code. It probably shares its cause with dead/unchecked: Binaryen builds no node for an instruction that has an unreachable operand. (Model-labelled.)"
;;! rule = "type-mismatch"
;;! generator = "dead-code"
;;! seed = 1425398219
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 34: type mismatch: expression has type i64 but expected i32" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: catch_all[1] expected type i32, found local.get of type i64 @+32" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000023: error: type mismatch in try block, expected [i32, i32] but got [i64]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "catch_all: type mismatch: expected i32, found i64 (at offset 0x22, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32, found i64 (at offset 0x22)" }
;;! oracles.wasmtime = { version = "48", verdict = "abstain", message = "lacks legacy-exceptions" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:catch_all", "place:dead"] },
;;! ]
(assert_invalid
  (module
    (type (func (result i32 i32)))
    (type (func (param i64)))
    (func (type 1) (param i64)
      try (type 0) (result i32 i32)
        unreachable
        local.get 0
      catch_all
        unreachable
      end
      unreachable))
  "type mismatch")
