/// Generators and wasmparser allocate many small blocks for each case.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    wasm_verdict::main_with([])
}
