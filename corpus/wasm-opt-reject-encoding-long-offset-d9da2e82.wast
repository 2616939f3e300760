;;! format = 1
;;! features = "wasm1,simd,memory64"
;;! status = "confirmed"
;;! signature = "wasm-opt/reject/encoding/long:offset"
;;! severity = "valid-refused"
;;! summary = "wasm-opt refuses a valid module in which a field is longer than it needs to be: offset."
;;! family = "binaryen"
;;! diverges = { binaryen = "reject", wasm-opt = "reject" }
;;! note = "With memory64 an offset is a 64-bit integer (Bmemarg), which may take ten bytes for any memory. It probably shares its cause with encoding/long:memarg. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 2027
;;! oracles.binaryen = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-opt = { version = "132.0.0", verdict = "reject", message = "[parse exception: LEB overflow]" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:v128.load64_zero"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:offset", "instruction:i32.atomic.rmw.add"] },
;;! ]
;; (module
;;   (type (func))
;;   (memory 0)
;;   (func (type 0)
;;     unreachable
;;     v128.load64_zero offset=16384 align=1
;;     unreachable
;;   )
;; )
;; Odd bytes:
;;   0x0020  80 80 81 80 80 00: offset 16384, with 3 bytes of padding; usually 80 80 01
(module definition binary
  "\00\61\73\6d\01\00\00\00\01\04\01\60\00\00\03\02"
  "\01\00\05\03\01\00\00\0a\0f\01\0d\00\00\fd\5d\00"
  "\80\80\81\80\80\00\00\0b")
