;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/operand-of:local.set"
;;! diverges = { binaryen = "accept" }
;;! rule = "type-mismatch"
;;! note = "Instr_ok/local.set takes the local's type, which is not nullable here. It probably shares its cause with uninitialized-local. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 3
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: set_local to type (ref null <func:0>) expected (ref <func:0>), in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 45: type mismatch: expression has type (ref null 0) but expected (ref 0)" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: local.set[0] expected type (ref 0), found global.get of type (ref null 0) @+37" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "local.set: type mismatch: expected (ref 0), found (ref null 0) (at offset 0x2d, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x2d)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref $type), found (ref null $type) (at offset 0x2d)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:br_on_cast"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:local.set", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:local.set", "place:dead", "found:(ref null array)"] },
;;!   { verdict = "accept", needs = ["rule:type-mismatch", "at:local.set"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-cast-type-br_on_cast-125db8e8",
;;!   "accept invalid-cast-type-br_on_cast-5808ffe6",
;;!   "accept invalid-cast-type-br_on_cast-7ef2ab88",
;;!   "accept invalid-cast-type-br_on_cast-dead-0742d085",
;;!   "accept invalid-cast-type-br_on_cast-dead-5e2a1e4d",
;;!   "accept invalid-cast-type-br_on_cast-dead-8065d39d",
;;!   "accept invalid-type-mismatch-br_on_cast-dead-9da292be",
;;!   "accept malformed-cast-flags-br_on_cast-dead-dd63673c",
;;!   "accept malformed-cast-flags-br_on_cast-ea808eaf",
;;!   "accept malformed-type-code-br_on_cast-617bd23a",
;;!   "accept malformed-type-code-br_on_cast-88b5acd4",
;;!   "accept malformed-type-code-br_on_cast-dead-00cb8b66",
;;!   "accept malformed-type-code-br_on_cast-dead-9b7acc5a",
;;! ]
(assert_invalid
  (module
    (global (ref null 0) ref.func 0)
    (func
      (local (ref 0))
      block (result funcref)
        global.get 0
        br_on_cast 0 (ref null 0) (ref nofunc)
        local.set 0
        unreachable
      end
      local.get 0
      unreachable))
  "type mismatch")
