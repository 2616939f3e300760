;;! format = 1
;;! features = "wasm1,simd"
;;! status = "confirmed"
;;! signature = "jsc/reject/encoding/long:opcode"
;;! diverges = { jsc = "reject" }
;;! note = "What follows an opcode's prefix is a Bu32, which may be padded, in a constant expression as in a body. (Model-labelled.)"
;;! generator = "mutate"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "accept" }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "reject", message = "doesn't parse at byte 15: unknown init_expr simd opcode 253" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "accept" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic"
;;! covers.patterns = [
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:opcode", "section:global"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:opcode", "section:element", "section:type", "value:segment=5"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:opcode", "section:table", "section:type", "value:form=94"] },
;;!   { verdict = "reject", needs = ["encoding:long:any", "encoding:long:opcode", "section:table", "section:type", "value:form=95"] },
;;! ]
;; (module
;;   (global v128 v128.const i32x4 0x00000000 0x00000000 0x00000000 0x00000000)
;; )
;; Odd bytes:
;;   0x000d  fd 8c 00: v128.const, with 1 byte of padding; usually fd 0c
(module definition binary
  "\00\61\73\6d\01\00\00\00\06\17\01\7b\00\fd\8c\00"
  "\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00"
  "\0b")
