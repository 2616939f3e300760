//! The in-house interpreter against wasmi, from a module's bytes to its result. Both validate it first.

mod common;

use std::hint::black_box;

use wasm_verdict::fuzzing::interpret;
use wasm_verdict::wasm::Validator;
use wasmi::{CompilationMode, Config, Engine, Instance, Module, Store};

/// It is just within the interpreter's fuel.
const LOOP: &str = r#"(memory 1) (func (export "run") (result i64) (local $n i32) (local $sum i64)
    loop
        (local.set $sum (i64.add (i64.mul (local.get $sum) (i64.const 31)) (i64.extend_i32_u (local.get $n))))
        (i64.store (i32.and (local.get $n) (i32.const 248)) (local.get $sum))
        (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 24000)))
    end
    (i64.load (i32.const 8)))"#;

fn peer(engine: &Engine, module: &[u8]) -> Option<i64> {
    let (module, mut store) = (Module::new(engine, module).unwrap(), Store::new(engine, ()));
    let instance = Instance::new(&mut store, &module, &[]).unwrap();
    instance.get_typed_func::<(), i64>(&store, "run").unwrap().call(&mut store, ()).ok()
}

fn compare(work: &str, modules: &[Vec<u8>], rounds: usize) {
    let engine = |mode| Engine::new(Config::default().compilation_mode(mode));
    let with_peer = |mode| {
        let engine = engine(mode);
        modules.iter().for_each(|module| _ = black_box(peer(&engine, module)));
    };
    let (eager, mut validator) = (engine(CompilationMode::Eager), Validator::default());
    assert!(modules.iter().all(|module| interpret(module, &mut validator) == peer(&eager, module)));
    let [ours, eager, lazy] = common::race(
        rounds,
        [
            &mut || modules.iter().for_each(|module| _ = black_box(interpret(module, &mut validator))),
            &mut || with_peer(CompilationMode::Eager),
            &mut || with_peer(CompilationMode::LazyTranslation),
        ],
    );
    let rate = |seconds: f64| modules.len() as f64 / seconds;
    let theirs = eager.min(lazy);
    println!("{work}: {:.0} a second, wasmi {:.0}, ratio {:.2}", rate(ours), rate(theirs), theirs / ours);
}

fn main() {
    let mut small = common::generated_modules(&["--generators", "run", "--features", "wasm2", "--cases", "4000"]);
    small.retain(|module| interpret(module, &mut Validator::default()).is_some());
    compare("generated modules", &small, 10);
    compare("a long loop", &[wat::parse_str(LOOP).unwrap()], 100);
}
