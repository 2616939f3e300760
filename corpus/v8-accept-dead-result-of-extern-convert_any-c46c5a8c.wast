;;! format = 1
;;! features = "wasm1,multi-value,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "v8/accept/dead/result-of:extern.convert_any"
;;! diverges = { jsc = "accept", v8 = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/br_on_cast leaves the label's types t*, so the operand of the conversion is nullable, and so is its result. It probably shares its cause with carried-by:br_on. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 5
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[wasm-validator error in function 0] local.set's value type must be correct, on (local.set $1 (extern.convert_any (block (result nullref) (local.set $6 (local.get $3) ) (drop (local.get $5) ) (local.get $6) ) ) )" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 49: type mismatch: expression has type externref but expected (ref extern)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref extern), found (ref null extern) (at offset 0x31, in function 0, in dead code)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref extern), found externref (at offset 0x31)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref extern), found externref (at offset 0x31)" }
(assert_invalid
  (module
    (func (param i32) (result nullref funcref)
      (local (ref extern))
      unreachable
      block (result (ref none))
        unreachable
      end
      block (result (ref nofunc))
        unreachable
      end
      br_on_cast 0 (ref 0) (ref 0)
      drop
      extern.convert_any
      local.set 1))
  "type mismatch")
