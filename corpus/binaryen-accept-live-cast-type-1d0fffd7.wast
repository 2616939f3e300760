;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,function-references,gc"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/cast-type"
;;! diverges = { binaryen = "accept" }
;;! rule = "cast-type"
;;! note = "Instr_ok/br_on_cast and Instr_ok/br_on_cast_fail need rt_2 <: rt_1. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: target heaptype was not a subtype of source heaptype for br_on_cast, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: type mismatch: source and destination types for cast are incompatible" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: invalid types for br_on_cast: anyref is not a subtype of (ref any) @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "lacks gc" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "br_on_cast: the target type does not match the source type: expected (ref any), found (ref null any) (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected (ref any), found anyref (at offset 0x1c)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["rule:cast-type", "relation:nullability"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:cast-type", "found:(ref null func)"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:cast-type", "relation:defined-types"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast_fail", "found:(ref any)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "found:defined"], all-probes = true },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast", "found:(ref null noextern)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast_fail", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast", "found:(ref any)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast", "found:(ref null none)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast", "found:(ref null nofunc)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast_fail", "found:(ref extern)"] },
;;!   { verdict = "accept", needs = ["rule:cast-type", "at:br_on_cast", "found:(ref extern)"] },
;;! ]
(assert_invalid
  (module
    (func (param (ref any)) (result anyref)
      local.get 0
      br_on_cast 0 (ref any) anyref))
  "type mismatch")
