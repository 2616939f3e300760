;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "binaryen/accept/live/after-endless-block"
;;! diverges = { binaryen = "accept" }
;;! rule = "stack-underflow"
;;! note = "A block leaves exactly the results of its block type (Instr_ok/block). The code after it is not polymorphic, even if the block never ends. (Model-labelled.)"
;;! upstream = "https://github.com/WebAssembly/binaryen/issues/7584"
;;! upstream-state = "deliberate"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't validate: block with type: () -> [I32] returns: 1 but stack has: 0 values, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 28: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: expected 1 elements on the stack for fallthru, found 0 @+28" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:000001a: error: type mismatch in implicit return, expected [i32] but got []" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "end: type mismatch: expected i32, found nothing (at offset 0x1c, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1c)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1c)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "accept", needs = ["after:block"] },
;;!   { verdict = "accept", needs = ["after:try_table"] },
;;!   { verdict = "accept", needs = ["after:loop"] },
;;!   { verdict = "accept", needs = ["after:if"] },
;;!   { verdict = "accept", needs = ["after:try"] },
;;! ]
;;! covers.probes = [
;;!   "accept invalid-branch-arity-br_table-dead-502e3820",
;;!   "accept invalid-branch-arity-br_table-dead-ffdc33be",
;;!   "accept invalid-stack-underflow-end-dead-7d09620f",
;;!   "accept invalid-type-mismatch-end-dead-defea7e9",
;;!   "accept invalid-uninitialized-local-local.get-03ec8ae5",
;;!   "accept invalid-uninitialized-local-local.get-32a4b91b",
;;!   "accept invalid-uninitialized-local-local.get-523ca6f9",
;;!   "accept invalid-uninitialized-local-local.get-695efb52",
;;!   "accept invalid-uninitialized-local-local.get-c7e193db",
;;!   "accept invalid-uninitialized-local-local.get-dead-351b5fe1",
;;!   "accept invalid-uninitialized-local-local.get-dead-7a5d4ccb",
;;!   "accept invalid-uninitialized-local-local.get-e1d8103d",
;;!   "accept invalid-uninitialized-local-local.get-e82a86e2",
;;!   "accept invalid-uninitialized-local-local.get-f2cb0a4c",
;;!   "accept malformed-type-code-block-5d5fe5e0",
;;!   "accept malformed-type-code-block-6567b1c1",
;;!   "accept malformed-type-code-block-a0633b4b",
;;!   "accept malformed-type-code-block-d2b2dd7f",
;;!   "accept malformed-type-code-block-dead-1db51f3e",
;;!   "accept malformed-type-code-block-dead-55307591",
;;!   "accept malformed-type-code-block-dead-d8ddba5f",
;;!   "accept malformed-type-code-block-e5ac2700",
;;!   "accept malformed-type-code-block-fc0515df",
;;! ]
(assert_invalid
  (module
    (func (result i32)
      block
        unreachable
      end))
  "type mismatch")
