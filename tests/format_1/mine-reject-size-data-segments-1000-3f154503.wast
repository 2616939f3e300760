;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "mine/reject/size:data-segments>=1000"
;;! severity = "valid-refused"
;;! summary = "mine refuses a valid module that reaches 1000 data segments."
;;! diverges = { mine = "reject" }
;;! generator = "large"
;;! seed = 1
;;! oracles.mine = { version = "unknown", verdict = "reject", message = "no" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;; (module
;;   (memory 0)
;;   (data (i32.const 0) "")
;;   ;; ... 999 more like the line above
;; )
(module definition binary
  "\00\61\73\6d\01\00\00\00\05\03\01\00\00\0b\8a\27"
  "\e8\07"
  (@repeat 1000 "\00\41\00\0b\00"))
