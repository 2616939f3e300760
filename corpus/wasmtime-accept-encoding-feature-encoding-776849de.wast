;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/encoding/feature-encoding"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature-encoding"
;;! note = "Without memory64 a bound is a 32-bit integer, of at most five bytes. Module::validate does not hand the engine's features to its parser, so it decodes forms that only a feature that is off allows. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a 64-bit size or offset requires the memory64 feature (Wasm 3.0) (at offset 0xc)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_u32: integer representation too long (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:feature-encoding", "at:memory", "feature:memory64"] },
;;! ]
;; (module
;;   (memory 0)
;; )
;; Odd bytes:
;;   0x000c  80 80 80 80 80 00: limit 0, with 5 bytes of padding; usually 00
;; The fault is at 0x000c (byte 80): a 64-bit size or offset requires the memory64 feature (Wasm 3.0).
;; An encoding that a feature introduced is malformed while that feature is off.
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\05\08\01\00\80\80\80\80"
    "\80\00")
  "malformed")
