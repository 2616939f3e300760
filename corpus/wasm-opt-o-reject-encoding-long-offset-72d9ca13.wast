;;! format = 1
;;! features = "wasm1,memory64"
;;! status = "confirmed"
;;! signature = "wasm-opt-o/reject/encoding/long:offset"
;;! severity = "valid-refused"
;;! summary = "wasm-opt-o refuses a valid module in which a field is longer than it needs to be: offset."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt-o = "reject" }
;;! note = "With memory64 an offset is a 64-bit integer (Bmemarg), which may take ten bytes for any memory. It probably shares its cause with encoding/long:memarg. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt-o = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.load16_u"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:f32.load"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load16_lane"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i64.atomic.rmw16.xchg_u"] },
;;! ]
;; (module
;;   (type (func))
;;   (memory 0)
;;   (func (type 0)
;;     unreachable
;;     i64.load16_u offset=2097152 align=1
;;     unreachable
;;   )
;; )
;; Odd bytes:
;;   0x001f  80 80 80 81 80 00: offset 2097152, with 2 bytes of padding; usually 80 80 80 01
(module definition binary
  "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
  "\01\00\05\03\01\00\00\0a\0e\01\0c\00\00\33\00\80"
  "\80\80\81\80\00\00\0b")
