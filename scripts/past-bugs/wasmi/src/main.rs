//! wasmi 0.36.0 behind the worker protocol.

use wasm_verdict_workers::{Answer, serve};
use wasmi::{Engine, Linker, Module, Store};

fn main() -> std::io::Result<()> {
    serve("0.36.0", |bytes| {
        let engine = Engine::default();
        match Module::new(&engine, bytes) {
            Err(error) => Answer::Reject(error.to_string()),
            Ok(module) if module.imports().len() == 0 && module.get_export("run").is_some() => {
                Answer::of_call(run(&engine, &module))
            }
            Ok(_) => Answer::Accept,
        }
    })
}

fn run(engine: &Engine, module: &Module) -> Result<i64, wasmi::Error> {
    let mut store = Store::new(engine, ());
    let instance = Linker::new(engine).instantiate(&mut store, module)?.start(&mut store)?;
    instance.get_typed_func::<(), i64>(&store, "run")?.call(&mut store, ())
}
