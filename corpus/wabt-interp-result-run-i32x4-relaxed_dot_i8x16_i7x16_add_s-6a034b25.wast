;;! format = 1
;;! features = "wasm1,simd,relaxed-simd"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/i32x4.relaxed_dot_i8x16_i7x16_add_s"
;;! severity = "wrong-result"
;;! summary = "wabt-interp returns a wrong result for i32x4.relaxed_dot_i8x16_i7x16_add_s."
;;! nearest = """
;;! - i32x4.extract_lane 2
;;! + drop
;;! + i32.const 99
;;! """
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "The four bytes of the second operand in this lane are below 128, so the lane has one result: 33 * 3. (Model-labelled.)"
;;! generator = "run"
;;! seed = 3765258289
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "99" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "99" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "751971" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "99" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "99" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:i32x4.relaxed_dot_i8x16_i7x16_add_s"] },
;;! ]
(module
  (export "run" (func 0))
  (func (result i64)
    v128.const i32x4 0x00210021 0x00210021 0x00210021 0x00210021
    v128.const i32x4 0xa1210a00 0x0201c0ea 0x20003903 0xa1010803
    v128.const i32x4 0x00000000 0x00000000 0x00000000 0x00000000
    i32x4.relaxed_dot_i8x16_i7x16_add_s
    i32x4.extract_lane 2
    i64.extend_i32_u))
(assert_return (invoke "run") (i64.const 99))
