//! wasmi. With `--lazy` it translates a function when that is first called.

use wasm_verdict_workers::{Answer, serve};
use wasmi::{CompilationMode, Config, Engine, ExternType, Instance, Module, Store, ValType};

fn main() -> std::io::Result<()> {
    let is_lazy = std::env::args().any(|arg| arg == "--lazy");
    let mut config = Config::default();
    config.compilation_mode(if is_lazy { CompilationMode::LazyTranslation } else { CompilationMode::Eager });
    config.wasm_custom_page_sizes(true).wasm_wide_arithmetic(true);
    serve("2.0.6", |bytes| {
        // An engine keeps all the code that it has translated.
        let engine = Engine::new(&config);
        match Module::new(&engine, bytes) {
            Err(error) => Answer::Reject(error.to_string()),
            Ok(module) if is_runnable(&module) => Answer::of_call(run(&engine, &module)),
            Ok(_) => Answer::Accept,
        }
    })
}

fn is_runnable(module: &Module) -> bool {
    let Some(ExternType::Func(run)) = module.get_export("run") else { return false };
    module.imports().next().is_none() && run.params().is_empty() && run.results() == [ValType::I64]
}

fn run(engine: &Engine, module: &Module) -> Result<i64, wasmi::Error> {
    let mut store = Store::new(engine, ());
    Instance::new(&mut store, module, &[])?.get_typed_func::<(), i64>(&store, "run")?.call(&mut store, ())
}
