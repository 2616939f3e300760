fn main() -> std::process::ExitCode {
    wasm_verdict::main_with([])
}
