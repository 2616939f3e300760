;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "binaryen/reject/encoding/long:memarg"
;;! diverges = { binaryen = "reject" }
;;! note = "Bmemarg reads the offset as a Bu64, also for 32-bit addresses, so it may take up to ten bytes. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:memory.atomic.notify"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load8_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load16_splat"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw8.cmpxchg_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.store32_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw32.sub_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.store64_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "name:empty@import", "instruction:v128.load32_splat"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw16.sub_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load32x2_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw16.cmpxchg_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load32_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load8_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load32x2_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.store"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:f64.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.load8_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.store8"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw8.sub_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load32_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load16_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw.sub"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw8.xor_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load32_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.store8"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.load8_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.store"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw.sub"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.load8_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load8x8_s"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.store16"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load32_zero"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw32.xchg_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.store16_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load8_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load64_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.load16_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw8.add_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.store"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw.add"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.load16_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.store16"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw16.cmpxchg_u"] },
;;! ]
;;! covers.probes = [
;;!   "reject valid-integer-too-long-i32.load-05dc7842",
;;!   "reject valid-integer-too-long-i32.load-299e7159",
;;!   "reject valid-integer-too-long-i32.load-65d162aa",
;;!   "reject valid-integer-too-long-i32.load-67d2a6ec",
;;!   "reject valid-integer-too-long-i32.load-dead-4e5e90fc",
;;!   "reject valid-integer-too-long-memory.atomic.notify-327147db",
;;!   "reject valid-integer-too-long-memory.atomic.notify-dead-5f12edb0",
;;!   "reject valid-integer-too-long-memory.atomic.notify-f143c808",
;;!   "reject valid-integer-too-long-v128.load-00010420",
;;!   "reject valid-integer-too-long-v128.load-dead-d00c974d",
;;!   "reject valid-integer-too-long-v128.load-e1c0a9db",
;;!   "reject valid-integer-too-long-v128.load8_lane-a8aa536f",
;;!   "reject valid-integer-too-long-v128.load8_lane-d6f5dd83",
;;!   "reject valid-integer-too-long-v128.load8_lane-dead-e6113f39",
;;! ]
;; (module
;;   (type (func))
;;   (memory 0)
;;   (func (type 0)
;;     unreachable
;;     i32.load offset=16384 align=1
;;     unreachable
;;   )
;; )
;; Odd bytes:
;;   0x001f  80 80 81 80 80 00: offset 16384, with 3 bytes of padding; usually 80 80 01
(module definition binary
  "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
  "\01\00\05\03\01\00\00\0a\0e\01\0c\00\00\28\00\80"
  "\80\81\80\80\00\00\0b")
