//! The module `spectest`, from which a script may import.

use std::rc::Rc;

use crate::interpret::{Instance, Store};

const FIELDS: &str = r#"
    (func (export "print")) (func (export "print_i32") (param i32)) (func (export "print_i64") (param i64))
    (func (export "print_f32") (param f32)) (func (export "print_f64") (param f64))
    (func (export "print_i32_f32") (param i32 f32)) (func (export "print_f64_f64") (param f64 f64))
    (global (export "global_i32") i32 (i32.const 666)) (global (export "global_i64") i64 (i64.const 666))
    (global (export "global_f32") f32 (f32.const 666.6)) (global (export "global_f64") f64 (f64.const 666.6))
    (table (export "table") 10 20 funcref) (table (export "table64") i64 10 20 funcref)
    (memory (export "memory") 1 2) (memory (export "shared_memory") 1 2 shared)"#;

pub(crate) fn instantiate(store: &mut Store) -> Rc<Instance> {
    let module = wat::parse_str(FIELDS).expect("it is well-formed");
    store.instantiate(&module, &|_, _| None).expect("it needs no imports")
}

pub(crate) fn export_names() -> impl Iterator<Item = &'static str> {
    FIELDS.split('"').skip(1).step_by(2)
}
