;;! format = 1
;;! features = "wasm1,tail-call"
;;! status = "confirmed"
;;! signature = "wabt-interp/crash/instructions:br_if+call+local.tee+loop+return_call"
;;! severity = "crash"
;;! summary = "wabt-interp crashes on a module that has 5 constructs (br_if, call, local.tee, loop, ...)."
;;! family = "wabt"
;;! diverges = { wabt-interp = "crash" }
;;! note = "A tail call replaces the frame of its caller, and leaves the locals and operands of the frames below as they are. All of wabt's cases with a tail call probably share one cause. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "crash", message = "out of memory: passed its cap of 2048 MiB" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["instruction:br_if", "instruction:call", "instruction:local.tee", "instruction:loop", "instruction:return_call"], message = "out-memory-passed-its-cap-mib" },
;;!   { verdict = "crash", needs = ["instruction:catch", "instruction:return_call", "instruction:throw", "instruction:try"], message = "signal-sigabrt-terminate-called-after-throwing-instance" },
;;! ]
(module
  (export "run" (func 3))
  (func
    (local i32)
    loop
      call 1
      local.get 0
      i32.const 1
      i32.add
      local.tee 0
      i32.const 2
      i32.lt_u
      br_if 0
    end)
  (func
    i32.const 0
    return_call 2)
  (func)
  (func (result i64)
    call 0
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
