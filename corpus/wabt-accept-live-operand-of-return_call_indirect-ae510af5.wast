;;! format = 1
;;! features = "wasm1,tail-call,memory64"
;;! status = "confirmed"
;;! signature = "wabt/accept/live/operand-of:return_call_indirect"
;;! diverges = { wabt = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/return_call_indirect takes an index of the table's address type, which is i64 here. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/wabt/pull/2744"
;;! upstream-state = "fixed in main"
;;! generator = "dead-code"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] i32 != i64: call-indirect call target must match the table index type, on (return_call_indirect $0 (type $func.0) (local.get $0) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: call_indirect index to type I32 expected I64, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: type mismatch: expression has type i32 but expected i64" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: return_call_indirect[0] expected type i64, found local.get of type i32 @+33" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "return_call_indirect: type mismatch: expected i64, found i32 (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i64, found i32 (at offset 0x23)" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:return_call_indirect", "expected:i64"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (type (func))
    (type (func (param i32)))
    (table i64 0 funcref)
    (func (type 1) (param i32)
      local.get 0
      return_call_indirect (type 0)))
  "type mismatch")
