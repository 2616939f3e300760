;;! format = 1
;;! features = "wasm1,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "wasmtime/accept/feature:exceptions"
;;! diverges = { wasmtime = "accept" }
;;! rule = "feature"
;;! oracles.exact = { version = "1.0", verdict = "reject", message = "module: malformed: ref.test requires the gc feature (Wasm 3.0) (at offset 0x18, in function 0, in dead code) rule feature: A module uses only the features that are on. 0xb (type (;0;) (func)) 0x16 (func (;0;) (type 0) 0x17 unreachable > 0x18 ref.test (ref exn) 0x1b unreachable 0x1c ) 0x1d )" }
;;! oracles.old = { version = "0.120.0", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.v8 = { version = "11.3.244.8 (node 20.20.2)", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "ref.test: an exception reference requires the exceptions feature (Wasm 3.0) (at offset 0x18, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "exception refs not supported without the exception handling feature (at offset 0x18)" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
(assert_invalid
  (module
    (func
      unreachable
      ref.test (ref exn)
      unreachable))
  "feature not enabled")
