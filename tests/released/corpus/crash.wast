;;! format = 1
;;! features = "wasm1"
;;! status = "confirmed"
;;! signature = "exact/crash/failure:signal-sigsegv"
;;! diverges = { exact = "crash" }
;;! rule = "magic"
;;! oracles.exact = { version = "1.0", verdict = "crash", message = "signal: 11 (SIGSEGV)" }
;;! oracles.old = { version = "0.120.0", verdict = "reject", message = "magic header not detected: bad magic number - expected=[ 0x0, 0x61, 0x73, 0x6d, ] actual=[ 0x63, 0x72, 0x61, 0x73, ] (at offset 0x0)" }
;;! oracles.spidermonkey = { version = "153.9.0esr", verdict = "reject", message = "at offset 4: failed to match magic number" }
;;! oracles.v8 = { version = "11.3.244.8 (node 20.20.2)", verdict = "reject", message = "expected magic word 00 61 73 6d, found 63 72 61 73 @+0" }
;;! oracles.wasm-verdict = { version = "0.1.0", verdict = "reject", message = "not a WebAssembly module: it does not begin with \\0asm (at offset 0x0)" }
;;! oracles.wasmparser = { version = "0.264", verdict = "reject", message = "magic header not detected: bad magic number - expected=[ 0x0, 0x61, 0x73, 0x6d, ] actual=[ 0x63, 0x72, 0x61, 0x73, ] (at offset 0x0)" }
;;! oracles.wasmtime = { version = "48", verdict = "reject", message = "magic header not detected: bad magic number - expected=[ 0x0, 0x61, 0x73, 0x6d, ] actual=[ 0x63, 0x72, 0x61, 0x73, ] (at offset 0x0)" }
(assert_malformed
  (module binary
    "\63\72\61\73\68")
  "magic header not detected")
