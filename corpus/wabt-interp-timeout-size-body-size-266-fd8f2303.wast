;;! format = 1
;;! features = "wasm2,tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! status = "confirmed"
;;! signature = "wabt-interp/timeout/size:body-size>=266"
;;! severity = "crash"
;;! summary = "wabt-interp hangs on a module that reaches 266 bytes in a function's body, with 20 instructions (br_if, call, f32.load, f32.ne, ...)."
;;! family = "wabt"
;;! diverges = { wabt-interp = "timeout" }
;;! note = "The loop goes round three times, so run returns. It probably shares its cause with the other tail calls, which spoil the locals of the frames below, here the counter. The size of the body is probably no part of it. (Model-labelled.)"
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "timeout" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "-4769579205979891240" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "timeout", needs = ["size:body-size>=266", "instruction:br_if", "instruction:call", "instruction:f32.load", "instruction:f32.ne", "instruction:i32.load", "instruction:i32.shr_u", "instruction:i32.trunc_f32_s", "instruction:local.tee", "instruction:loop", "instruction:ref.func", "instruction:return_call_ref"] },
;;! ]
(module
  (memory 1 3)
  (global (mut funcref) ref.null func)
  (global (mut i64) i64.const 0)
  (export "run" (func 3))
  (elem func 0 1 2 0 1 2 0 1)
  (func (param i32)
    (local i32 i32 i32)
    local.get 1
    i32.const 0
    i32.load
    local.set 2
    local.get 2
    i32.const 2
    local.set 2
    i32.shr_u
    f32.const inf
    i32.const 16
    f32.load
    f32.ne
    i32.const 32
    i32.const -32
    i32.shr_u
    i32.const 31
    i32.shr_u
    i32.const 16
    i32.load
    i32.shr_u
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    loop (result f64)
      global.get 0
      local.get 0
      call 1
      ref.is_null
      i64.extend_i32_u
      global.get 1
      i64.const 13
      i64.rotr
      i64.sub
      global.set 1
      local.get 3
      i32.const 1
      i32.add
      local.tee 3
      i32.const 3
      i32.lt_u
      br_if 0
      local.get 0
      ref.func 2
      return_call_ref 0
    end
    local.get 0
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 1
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    drop
    drop)
  (func (param i32)
    (local funcref i32 externref f32 i32 externref f32 i32 i32 i32 externref i32 i32)
    f32.const 0x0p+0
    i32.const 0
    f32.const -0x1.p-149
    loop (result i32)
      i64.const 206
      i64.const -1293119788355085261
      i64.const 13
      i64.rotr
      i64.sub
      global.set 1
      local.get 13
      i32.const 1
      i32.add
      local.tee 13
      i32.const 17
      i32.lt_u
      br_if 0
      block (result f32)
        ref.func 3
        block
        end
        local.get 7
        i32.trunc_f32_s
        ref.func 2
        return_call_ref 0
      end
      local.get 4
      f32.ne
      ref.func 2
      return_call_ref 0
    end
    local.get 0
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 1
    ref.is_null
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 2
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 3
    ref.is_null
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 4
    i32.reinterpret_f32
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 5
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 6
    ref.is_null
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 7
    i32.reinterpret_f32
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 8
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 9
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 10
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    local.get 11
    ref.is_null
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    i32.reinterpret_f32
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1
    i32.reinterpret_f32
    i64.extend_i32_u
    global.get 1
    i64.const 13
    i64.rotr
    i64.sub
    global.set 1)
  (func (param i32)
    (local externref i32 funcref))
  (func (result i64)
    i32.const -32768
    call 0
    i64.const -4769579205979891240))
(assert_return (invoke "run") (i64.const -4769579205979891240))
