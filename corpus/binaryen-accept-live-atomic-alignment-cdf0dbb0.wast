;;! format = 1
;;! features = "wasm1,memory64,threads"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/atomic-alignment"
;;! diverges = { binaryen = "accept" }
;;! rule = "atomic-alignment"
;;! note = "The threads proposal requires an atomic access to state exactly its natural alignment. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 6: byte alignment 1 does not match against atomic op's natural alignment 4, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 31: not natural alignment" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid alignment for atomic operation; expected alignment is 2, actual alignment is 0 @+31" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000023: error: alignment must be equal to natural alignment (4)" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "i32.atomic.load: the alignment is 1, not 4 (at offset 0x1f, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "atomic instructions must always specify maximum alignment (at offset 0x1f)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "atomic instructions must always specify maximum alignment (at offset 0x1f)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:atomic-alignment"], all-probes = true },
;;! ]
(assert_invalid
  (module
    (memory i64 0)
    (func (result i32)
      i64.const 0
      i32.atomic.load align=1))
  "atomic alignment must be natural")
