;;! format = 1
;;! features = "wasm1,multi-value"
;;! status = "confirmed"
;;! signature = "tinywasm/timeout/instructions:br+br_if+call+if+local.tee+loop"
;;! severity = "crash"
;;! summary = "tinywasm hangs on a module that has 6 constructs (br, br_if, call, if, ...)."
;;! diverges = { tinywasm = "timeout" }
;;! note = "A branch carries its value to the end of the block, and local.tee stores that. It probably shares its cause with run/live/if+local.tee. (Model-labelled.)"
;;! generator = "run"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.tinywasm = { version = "0.10.0", verdict = "timeout" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "0" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["instruction:br", "instruction:br_if", "instruction:call", "instruction:if", "instruction:local.tee", "instruction:loop"] },
;;! ]
(module
  (type (func (param i32 i32 i32 i32 i32 i32 i32)))
  (type (func (result i64)))
  (type (func (param i32 i32 i32) (result i32 i32 i32 i32)))
  (export "run" (func 1))
  (func (type 2) (param i32 i32 i32) (result i32 i32 i32 i32)
    loop (result i32)
      i32.const 1
      i32.const 0
      i32.const 0
      i32.const 0
      i32.const 0
      i32.const 0
      i32.const 0
      i32.const 0
      block (type 0) (param i32 i32 i32 i32 i32 i32 i32)
        br 0
      end
      if (result i32)
        i32.const 0
      else
        local.get 1
      end
      local.tee 1
      br_if 0
      i32.const 0
    end
    i32.const 0
    i32.const 0
    i32.const 0)
  (func (type 1) (result i64)
    i32.const 0
    i32.const 1
    i32.const 0
    call 0
    drop
    drop
    drop
    drop
    i64.const 0))
(assert_return (invoke "run") (i64.const 0))
