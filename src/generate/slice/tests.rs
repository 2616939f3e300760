use super::*;
use crate::case::Case;
use crate::generate::test_support::{assert_valid, random_bytes, random_features};
use crate::generate::{dead_code, smith, tree};
use crate::wasm::Validator;
use crate::wasm::module::bodies;

fn slicer(text: &str) -> Slicer {
    let mut module = edit::parse(&wat::parse_str(text).unwrap(), Bodies::Raw);
    module.children.retain(|section| section.section_id() != Some(section::CUSTOM));
    Slicer::new(&module.encode()).unwrap()
}

const CONTEXT: &str = r#"(module
    (type (struct)) (type (sub (struct))) (type (sub 1 (struct (field i8)))) (type (func))
    (table 1 externref) (table 1 funcref) (memory 1) (memory i64 1) (global i32 (i32.const 0))
    (export "unused" (global 0)) (elem declare func 0) (func (type 3)) (func (type 3)))"#;

#[test]
fn a_body_gets_what_it_uses_and_no_more() {
    let body = b"\xfb\x01\x02\xfc\x10\x01\x3f\x01\x00\x0b";
    let expected = "(module
        (type (sub (struct))) (type (sub 0 (struct (field i8)))) (type (func)) (table 1 funcref) (memory i64 1)
        (func (type 2) struct.new_default 1 table.size 0 memory.size 0 unreachable))";
    assert_eq!(slicer(CONTEXT).with_body(0, &[0], body), wat::parse_str(expected).unwrap());
}

#[test]
fn a_function_stays_declared_and_an_unknown_index_stays_unknown() {
    let expected = "(module (type (func)) (table 1 funcref) (elem declare func 0)
        (func (type 0)) (func (type 0) ref.func 0 table.size 1 unreachable))";
    assert_eq!(slicer(CONTEXT).with_body(0, &[0], b"\xd2\x00\xfc\x10\x02\x00\x0b"), wat::parse_str(expected).unwrap());
}

#[test]
fn a_module_with_too_many_definitions_is_not_sliced() {
    let has_slicer = |count| Slicer::new(&wat::parse_str("(memory 1)".repeat(count)).unwrap()).is_some();
    assert!(has_slicer(7) && !has_slicer(8));
}

#[test]
fn any_slice_of_a_valid_module_is_valid_and_the_whole_is_the_module() {
    let (mut rng, mut sliced) = (fastrand::Rng::with_seed(1), 0);
    for nth in 0..1000 {
        let (features, input) = (random_features(&mut rng), random_bytes(&mut rng, 3000));
        let module = match nth % 2 {
            0 => smith::module(&mut Choices::new(&input), features, smith::Size::Small),
            _ => tree::module(&mut Choices::new(&input), Features::ALL),
        };
        let features = if nth % 2 == 0 { features } else { Features::ALL };
        let Some((slicer, module)) = module.and_then(|module| Some((Slicer::new(&module)?, module))) else { continue };
        let mut whole = edit::parse(&module, Bodies::Raw);
        whole.remove_empty_sections();
        assert_eq!(slicer.slice(WHOLE), whole.encode());
        (0..8).for_each(|_| assert_valid(&slicer.slice(rng.u128(..) & rng.u128(..) & rng.u128(..)), features));
        sliced += 1;
    }
    assert!(sliced > 900, "{sliced}");
}

#[test]
fn a_generated_body_has_the_same_verdict_in_its_slice_as_in_the_whole() {
    let (mut rng, mut invalid) = (fastrand::Rng::with_seed(2), 0);
    for nth in 0..8000 {
        let features = [Features::ALL, Features::KNOWN, random_features(&mut rng)][nth % 3];
        let mut cases = Vec::new();
        // The first body of a context has all of it.
        dead_code::generate(&mut Choices::new(&random_bytes(&mut rng, 600)), features, 1, &mut cases);
        let Some(Case { bytes: whole, .. }) = cases.pop() else {
            assert_eq!(nth % 3, 2, "only a set of features that lacks what one of them needs may get no body");
            continue;
        };
        let mut context = edit::parse(&whole, Bodies::Raw);
        *context.entries_mut(section::CODE).last_mut().unwrap() = edit::code::stub_body();
        let body = bodies(&whole, features).last().unwrap();
        let Some(slicer) = Slicer::new(&context.encode()) else { continue };
        let slice = slicer.with_body(0, &[], &body.bytes[body.position..]);
        let is_valid = |bytes: &[u8]| Validator::new(features).validate(bytes).is_ok();
        assert_eq!(is_valid(&slice), is_valid(&whole), "{whole:02x?}");
        invalid += usize::from(!is_valid(&whole));
    }
    assert!(invalid > 2000, "{invalid}");
}
