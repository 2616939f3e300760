;;! format = 1
;;! features = "wasm1,bulk-memory,memory64"
;;! status = "confirmed"
;;! signature = "tinywasm/trap/run/memory.fill"
;;! severity = "wrong-result"
;;! summary = "tinywasm traps wrongly for memory.fill."
;;! diverges = { tinywasm = "trap" }
;;! note = "On a 64-bit memory, memory.fill and memory.copy take 64-bit addresses. It probably shares its cause with the crashes in value_stack.rs. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "0" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "trap", message = "trap: out of bounds memory access: offset=1, len=0, max=0" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "trap", needs = ["run:memory.fill"] },
;;! ]
;; (module
;;   (type (func (result i64)))
;;   (memory i64 0)
;;   (export "run" (func 0))
;;   (func (type 0) (result i64)
;;     (local i32 i32)
;;     i32.const 1
;;     local.set 0
;;     i64.const 0
;;     i32.const 0
;;     i64.const 0
;;     memory.fill
;;     i64.const 0
;;   )
;; )
;; Odd bytes:
;;   0x0021  0a 17 01 15 02 01 7f 01 7f 41 01 21 00 42 00 41 ...: the code section; the text assembles to 0a 15 01 13 01 02 7f 41 01 21 00 42 00 41 00 42 ...
(module binary
  "\00\61\73\6d\01\00\00\00\01\05\01\60\00\01\7e\03"
  "\02\01\00\05\03\01\04\00\07\07\01\03\72\75\6e\00"
  "\00\0a\17\01\15\02\01\7f\01\7f\41\01\21\00\42\00"
  "\41\00\42\00\fc\0b\00\42\00\0b")
(assert_return (invoke "run") (i64.const 0))
