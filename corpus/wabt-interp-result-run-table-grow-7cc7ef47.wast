;;! format = 1
;;! features = "wasm1,bulk-memory,reference-types,memory64"
;;! status = "confirmed"
;;! signature = "wabt-interp/result/run/table.grow"
;;! severity = "wrong-result"
;;! summary = "wabt-interp computes table.grow of ref.null and 4294967296 as 0. It should be -1."
;;! nearest = """
;;! - i64.const 4294967296
;;! + i64.const 2147483648
;;! """
;;! family = "wabt"
;;! diverges = { wabt-interp = "result" }
;;! note = "The table has a maximum of 0, so growing it by 2^32 fails and gives -1. (Model-labelled.)"
;;! generator = "checklist"
;;! seed = 3765258289
;;! oracles.cranelift = { version = "51.0.0", verdict = "result", message = "-1" }
;;! oracles.v8-liftoff = { version = "14.6.202.34 (node 26.10.0)", verdict = "result", message = "-1" }
;;! oracles.wabt-interp = { version = "1.0.39", verdict = "result", message = "0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "result", message = "-1" }
;;! oracles.wasmi = { version = "2.0.6", verdict = "result", message = "-1" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! covers.patterns = [
;;!   { verdict = "result", needs = ["run:table.grow"] },
;;! ]
(module
  (table i64 0 0 funcref)
  (export "run" (func 0))
  (func (result i64)
    ref.null func
    i64.const 4294967296
    table.grow 0))
(assert_return (invoke "run") (i64.const -1))
