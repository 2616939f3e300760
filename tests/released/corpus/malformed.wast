;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/encoding/feature-encoding"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature-encoding"
;;! oracles.exact = { version = "1.0", verdict = "reject", message = "module: malformed: a 64-bit size or offset requires the memory64 feature (Wasm 3.0) (at offset 0xc) rule feature-encoding: An encoding that a feature introduced is malformed while that feature is off. 0x0 (module > 0xb (memory (;0;) 0) 0x12 )" }
;;! oracles.old = { version = "0.120.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "11.3.244.8 (node 20.20.2)", verdict = "abstain", message = "lacks memory64" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "a 64-bit size or offset requires the memory64 feature (Wasm 3.0) (at offset 0xc)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "invalid var_u32: integer representation too long (at offset 0x10)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;; (module
;;   (memory 0)
;; )
(assert_malformed
  (module binary
    "\00\61\73\6d\01\00\00\00\05\08\01\00\80\80\80\80"
    "\80\00")
  "malformed")
