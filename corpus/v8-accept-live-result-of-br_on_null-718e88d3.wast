;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/live/result-of:br_on_null"
;;! diverges = { v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "A loop leaves the results of its block type, and Instr_ok/br_on_null keeps that heap type. It probably shares its cause with result-of:end. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1692246650
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $0 (local.get $4) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref func) expected (ref <func:0>), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 35: type mismatch: expression has type (ref func) but expected (ref 0)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref 0), found (ref func) (at offset 0x23, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref func) (at offset 0x23)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref func) (at offset 0x23)" }
(assert_invalid
  (module
    (func (param (ref 0)) (result funcref)
      ref.null func
      loop (result funcref)
        ref.null nofunc
      end
      br_on_null 0
      local.set 0))
  "type mismatch")
