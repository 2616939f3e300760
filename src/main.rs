fn main() -> std::process::ExitCode {
    wasm_verdict::run_command_line()
}
