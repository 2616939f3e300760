;;! format = 1
;;! features = "wasm3,threads"
;;! status = "confirmed"
;;! signature = "binaryen/crash/failure:exit-status-fatal-aborted-assertion-failed-curr-destmemory-addresstype-sourcememory"
;;! diverges = { binaryen = "crash" }
;;! rule = "stack-underflow"
;;! note = "Instr_ok/memory.copy allows two memories of different address types. A validator must answer, not abort. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "exit status: 2: fatal: Aborted(Assertion failed: wasm.getMemory(curr->destMemory)->addressType == wasm.getMemory(curr->sourceMemory)->addressType, at: child-typer.h,294,visitMemoryCopy). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 5: can't pop empty stack in memory.copy, in function at index 0" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 30: popping value from empty stack" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "reject", message = "Compiling function #0 failed: not enough arguments on the stack for memory.copy (need 3, got 0) @+30" }
;;! oracles.wabt = { version = "1.0.39", verdict = "reject", message = "-:0000022: error: type mismatch in memory.copy, expected [i64, i32, i32] but got []" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "memory.copy: type mismatch: expected i32, found nothing (at offset 0x1e, in function 0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1e)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "type mismatch: expected i32 but nothing on stack (at offset 0x1e)" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: wasm.getMemory(curr->destMemory)->addressType == wasm.getMemory(curr->sourceMemory)->addressType at child-typer.h:294"] },
;;! ]
;;! covers.probes = [
;;!   "crash invalid-type-mismatch-memory.copy-422c8b5a",
;;!   "crash invalid-type-mismatch-memory.copy-ad4fa36a",
;;!   "crash invalid-type-mismatch-memory.copy-c3c9e34d",
;;!   "crash invalid-type-mismatch-memory.copy-cb29bbc1",
;;!   "crash invalid-type-mismatch-memory.copy-dead-219a4728",
;;!   "crash invalid-type-mismatch-memory.copy-dead-2240ac1c",
;;!   "crash invalid-type-mismatch-memory.copy-dead-242aee00",
;;!   "crash invalid-type-mismatch-memory.copy-dead-50692011",
;;!   "crash invalid-type-mismatch-memory.copy-dead-60e3b7b4",
;;!   "crash invalid-type-mismatch-memory.copy-dead-75845a0f",
;;!   "crash invalid-type-mismatch-memory.copy-e17d9c47",
;;!   "crash invalid-type-mismatch-memory.copy-ee7ae24b",
;;!   "crash valid-type-mismatch-memory.copy-dead-1a9bf04d",
;;!   "crash valid-type-mismatch-memory.copy-dead-bd33d7ba",
;;!   "crash valid-type-mismatch-memory.copy-e81db6ba",
;;!   "crash valid-type-mismatch-memory.copy-fa419206",
;;! ]
(assert_invalid
  (module
    (memory 0)
    (memory i64 0)
    (func
      memory.copy 1 0))
  "type mismatch")
