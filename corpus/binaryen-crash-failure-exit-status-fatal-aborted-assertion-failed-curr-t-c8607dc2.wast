;;! format = 1
;;! features = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! status = "confirmed"
;;! signature = "binaryen/crash/failure:exit-status-fatal-aborted-assertion-failed-curr-type-wasm-ir"
;;! diverges = { binaryen = "crash" }
;;! note = "Whatever the module, a validator must answer, not abort. (Model-labelled.)"
;;! generator = "dead-code"
;;! seed = 1
;;! oracles.binaryen = { version = "132.0.0", verdict = "crash", message = "exit status: 2: fatal: Aborted(Assertion failed: curr->type != Type::none, at: wasm-ir-builder.cpp,1287,operator()). Build with -sASSERTIONS for more info." }
;;! oracles.jsc = { version = "bun 1.5.0", verdict = "accept" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "accept" }
;;! oracles.v8 = { version = "14.6.202.34 (node 26.10.0)", verdict = "accept" }
;;! oracles.wabt = { version = "1.0.39", verdict = "abstain", message = "cannot be set to these features" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "accept" }
;;! oracles.wasmparser = { version = "0.264", verdict = "accept" }
;;! oracles.wasmtime = { version = "48", verdict = "accept" }
;;! covers.checklist = "wasm3,threads,legacy-exceptions,wide-arithmetic,custom-page-sizes"
;;! covers.patterns = [
;;!   { verdict = "crash", needs = ["site:Assertion failed: curr->type != Type::none at wasm-ir-builder.cpp:1287"] },
;;! ]
(module
  (type (func (param v128 nullexternref)))
  (type (func (param v128 (ref none) externref v128 nullexternref v128)))
  (func (type 1) (param v128 (ref none) externref v128 nullexternref v128)
    unreachable
    loop (type 0) (param v128 nullexternref)
      local.get 0
      ref.null extern
      br_on_cast 0 externref (ref noextern)
      local.set 2
      local.set 3
      local.set 4
      local.set 5
    end))
