//! wasmi, linked in. It is the second opinion that is always there, and the engine of the fuzz target `run`. The oracle
//! `wasmi` is the same release in a worker, where a crash does not take us along.

use ::wasmi::{CompilationMode, Config, Instance, Module, Store};

pub(crate) use super::backends::wasmi_features as features;
use crate::oracle::{Engine, Input, Oracle, Stages, Verdict};

/// Far more than a module that is sent as runnable can use.
const FUEL: u64 = 100_000_000;

pub(crate) fn engine() -> Engine {
    Engine { stages: Stages { compiles: false, runs: true }, ..Engine::new("wasmi", "2.0.6", features(), || Wasmi) }
}

struct Wasmi;

impl Oracle for Wasmi {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        let mut config = Config::default();
        config.compilation_mode(CompilationMode::Eager).consume_fuel(true);
        config.wasm_custom_page_sizes(true).wasm_wide_arithmetic(true);
        // An engine keeps all the code that it has translated.
        match Module::new(&::wasmi::Engine::new(&config), input.bytes) {
            Err(error) => Verdict::Reject(error.to_string()),
            // The `Runner` renames any export of this name that is not to be called.
            Ok(module) if module.get_export("run").is_none() => Verdict::Accept,
            Ok(module) => match run(&module) {
                Ok(value) => Verdict::Result(value.to_string()),
                Err(trap) => Verdict::Trap(trap.to_string()),
            },
        }
    }
}

fn run(module: &Module) -> Result<i64, ::wasmi::Error> {
    let mut store = Store::new(module.engine(), ());
    store.set_fuel(FUEL)?;
    Instance::new(&mut store, module, &[])?.get_typed_func::<(), i64>(&store, "run")?.call(&mut store, ())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Case;

    #[test]
    fn it_gives_results_and_traps() {
        let judge = |code: &str| {
            let bytes = wat::parse_str(format!(r#"(func (export "run") (result i64) {code})"#)).unwrap();
            Wasmi.judge(Input::of(&Case::wasm(bytes, features())))
        };
        assert_eq!(judge("i64.const -9"), Verdict::Result("-9".to_owned()));
        assert_eq!([judge("unreachable").word(), judge("i32.const 0").word()], ["trap", "reject"]);
    }
}
