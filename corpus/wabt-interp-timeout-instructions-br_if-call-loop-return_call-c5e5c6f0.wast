;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,tail-call"
;;! status = "confirmed"
;;! signature = "wabt-interp/timeout/instructions:br_if+call+loop+return_call"
;;! severity = "crash"
;;! summary = "wabt-interp hangs on a module that has br_if, call, loop and return_call."
;;! nearest = """
;;! - drop
;;! + unreachable
;;! """
;;! family = "wabt"
;;! diverges = { wabt-interp = "timeout" }
;;! note = "The counter is 0, so the loop runs once and run returns. It probably shares its cause with the other tail calls, which spoil the locals of the frames below. (Model-labelled.)"
;;! generator = "run"
;;! seed = 3937685063
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "timeout" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:br_if", "instruction:call", "instruction:loop", "instruction:return_call"] },
;;! ]
;; (module
;;   (type (func (result i64)))
;;   (type (func (param i32 f32 i32 i32 i32 f32 i32 f32 f64 i64 i32)))
;;   (type (func (result i32 funcref f32 i32 i32 funcref f32 f32)))
;;   (type (func (param i32) (result i32 funcref f32 i32 i32 funcref f32 f32)))
;;   (export "run" (func 3))
;;   (func (type 1) (param i32 f32 i32 i32 i32 f32 i32 f32 f64 i64 i32)
;;     (local i32 i32 i32 i32)
;;     loop
;;       i32.const 1
;;       call 1
;;       drop
;;       drop
;;       drop
;;       drop
;;       drop
;;       drop
;;       drop
;;       drop
;;       local.get 14
;;       br_if 0
;;     end
;;   )
;;   (func (type 3) (param i32) (result i32 funcref f32 i32 i32 funcref f32 f32)
;;     i32.const 0
;;     return_call 2
;;   )
;;   (func (type 2) (result i32 funcref f32 i32 i32 funcref f32 f32)
;;     i32.const 0
;;     ref.null func
;;     f32.const 0x0p+0
;;     i32.const 0
;;     i32.const 0
;;     ref.null func
;;     f32.const 0x0p+0
;;     f32.const 0x0p+0
;;   )
;;   (func (type 0) (result i64)
;;     i32.const 0
;;     f32.const 0x0p+0
;;     i32.const 0
;;     i32.const 0
;;     i32.const 0
;;     f32.const 0x0p+0
;;     i32.const 0
;;     f32.const 0x0p+0
;;     f64.const 0x0p+0
;;     i64.const 0
;;     i32.const 0
;;     call 0
;;     i64.const 0
;;   )
;; )
;; Odd bytes:
;;   0x0044  0a 6f 04 1d 04 01 7f 01 7f 01 7f 01 7f 03 40 41 ...: the code section; the text assembles to 0a 69 04 17 01 04 7f 03 40 41 01 10 01 1a 1a 1a ...
(module binary
  "\00\61\73\6d\01\00\00\00\01\2a\04\60\00\01\7e\60"
  "\0b\7f\7d\7f\7f\7f\7d\7f\7d\7c\7e\7f\00\60\00\08"
  "\7f\70\7d\7f\7f\70\7d\7d\60\01\7f\08\7f\70\7d\7f"
  "\7f\70\7d\7d\03\05\04\01\03\02\00\07\07\01\03\72"
  "\75\6e\00\03\0a\6f\04\1d\04\01\7f\01\7f\01\7f\01"
  "\7f\03\40\41\01\10\01\1a\1a\1a\1a\1a\1a\1a\1a\20"
  "\0e\0d\00\0b\0b\06\00\41\00\12\02\0b\1b\00\41\00"
  "\d0\70\43\00\00\00\00\41\00\41\00\d0\70\43\00\00"
  "\00\00\43\00\00\00\00\0b\2c\00\41\00\43\00\00\00"
  "\00\41\00\41\00\41\00\43\00\00\00\00\41\00\43\00"
  "\00\00\00\44\00\00\00\00\00\00\00\00\42\00\41\00"
  "\10\00\42\00\0b")
(assert_return (invoke "run") (i64.const 0))
