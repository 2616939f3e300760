//! tinywasm, which translates every function as it parses a module.

use tinywasm::types::{ExportType, WasmType};
use tinywasm::{Module, ModuleInstance, Store};
use wasm_verdict_workers::{Answer, serve};

fn main() -> std::io::Result<()> {
    serve("0.10.0", |bytes| match tinywasm::parse_bytes(bytes) {
        Err(error) => Answer::Reject(error.to_string()),
        Ok(module) if is_runnable(&module) => Answer::of_call(run(&module)),
        Ok(_) => Answer::Accept,
    })
}

fn is_runnable(module: &Module) -> bool {
    let run = module.exports().find(|export| export.name == "run").map(|export| export.ty);
    module.imports().next().is_none()
        && matches!(run, Some(ExportType::Func(ty)) if ty.params().is_empty() && matches!(ty.results(), [WasmType::I64]))
}

fn run(module: &Module) -> tinywasm::Result<i64> {
    let mut store = Store::default();
    ModuleInstance::instantiate(&mut store, module, None)?.func::<(), i64>(&store, "run")?.call(&mut store, ())
}
