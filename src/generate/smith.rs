//! Valid modules from wasm-smith, under a configuration that changes from one module to the next.

use arbitrary::{Result, Unstructured};
use wasm_smith::{Config, InstructionKind, InstructionKinds};

use super::choices::Choices;
use super::toolchain;
use crate::edit::{self, Bodies};
use crate::wasm::module::section;
use crate::wasm::{Feature, Features};

/// How large a module to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// A handful of each item and next to no code: a cheap context for other generators.
    Declarations,
    /// The same, with short bodies.
    Small,
    /// Anything up to a few kilobytes.
    Varied,
}

/// Some draws fail, or have no function type and so no code. Both are cheap to throw away.
const ATTEMPTS: usize = 4;
/// V8 refuses a 64-bit memory of more than 262,144 pages.
const MAX_MEMORY64_BYTES: u128 = 262_144 << 16;

/// A module that is valid under `features`, whatever prerequisites the set lacks.
pub(super) fn module(choose: &mut Choices<'_>, features: Features, size: Size) -> Option<Vec<u8>> {
    // Drawn first, because wasm-smith may use up the input.
    let is_rewritten = size == Size::Varied && choose.one_in(4);
    let (u, mut without_code) = (&mut choose.rest(), None);
    for _ in 0..ATTEMPTS {
        let Ok(module) = wasm_smith::Module::new(config(u, features, size).ok()?, u) else { continue };
        let mut module = edit::parse(&module.to_bytes(), if is_rewritten { Bodies::Parsed } else { Bodies::Raw });
        // Even when asked for no exports, wasm-smith exports the mutable globals into which it folds unused values.
        module.children.retain(|it| it.section_id() != Some(section::EXPORT) || features.has(Feature::MutableGlobal));
        if is_rewritten {
            choose.delegate(|choose| toolchain::rewrite(choose, &mut module, features));
        }
        let bytes = module.encode();
        if module.children.iter().any(|it| it.section_id() == Some(section::CODE)) {
            return Some(bytes);
        }
        without_code = Some(bytes);
    }
    without_code
}

/// True one time in `n`, and never once the input has run out.
fn rarely(u: &mut Unstructured, n: u8) -> bool {
    u.arbitrary().is_ok_and(|byte: u8| byte % n == 1)
}

fn config(u: &mut Unstructured, features: Features, size: Size) -> Result<Config> {
    let (items, max_instructions) = match size {
        Size::Declarations => (3, 0),
        Size::Small => (3, 8),
        Size::Varied => *u.choose(&[(2, 20), (2, 300), (4, 60), (4, 150), (8, 60), (16, 30)])?,
    };
    // wasm-smith stops adding items on the toss of a coin, so it is the minimum that decides how many there are.
    let at_least = |u: &mut Unstructured| u.int_in_range(0..=items / 2);
    let memories = if features.has(Feature::MultiMemory) { items } else { 1 };
    let mut config = Config {
        min_types: 2 + at_least(u)?,
        max_types: 2 + items,
        min_funcs: 1 + at_least(u)?,
        max_funcs: items,
        min_globals: at_least(u)?,
        max_globals: items,
        min_tags: at_least(u)?,
        max_tags: items,
        min_tables: u32::from(!rarely(u, 4)),
        max_tables: items,
        min_memories: u32::from(!rarely(u, 4)),
        max_memories: memories,
        max_imports: items / 2,
        max_exports: items,
        max_element_segments: items,
        max_elements: items,
        max_data_segments: items,
        max_instructions,
        const_expr_fuel: u.int_in_range(0..=2 * items as u32)?,
        max_memory64_bytes: MAX_MEMORY64_BYTES,
        allowed_instructions: instruction_kinds(u),
        ..proposals(u, features)
    };
    if !config.reference_types_enabled {
        config.max_tables = 1;
    }
    // wasm-smith has no switch for mutable globals, so no global may cross the module's boundary.
    if !features.has(Feature::MutableGlobal) {
        config.max_exports = 0;
        if u.arbitrary()? {
            (config.min_globals, config.max_globals) = (0, 0);
        } else {
            config.max_imports = 0;
        }
    }
    Ok(config)
}

/// Switches on what `features` fully supports, less a few, so that the larger proposals do not crowd out the rest.
fn proposals(u: &mut Unstructured, features: Features) -> Config {
    let features = features.coherent();
    // With it on, most modules have a 64-bit table, and an engine that lacks those checks nothing else in them.
    let memory64 = features.has(Feature::Memory64) && rarely(u, 3);
    let mut on = |feature| features.has(feature) && !rarely(u, 8);
    let multi_value = on(Feature::MultiValue);
    let reference_types = on(Feature::ReferenceTypes) && features.has(Feature::GcTypes);
    let simd = on(Feature::Simd) && on(Feature::Simd);
    Config {
        sign_extension_ops_enabled: on(Feature::SignExtension),
        saturating_float_to_int_enabled: on(Feature::SaturatingFloatToInt),
        multi_value_enabled: multi_value,
        bulk_memory_enabled: features.has(Feature::BulkMemory),
        reference_types_enabled: reference_types,
        simd_enabled: simd,
        relaxed_simd_enabled: simd && on(Feature::RelaxedSimd),
        tail_call_enabled: on(Feature::TailCall),
        extended_const_enabled: on(Feature::ExtendedConst),
        memory64_enabled: memory64,
        exceptions_enabled: reference_types && multi_value && on(Feature::Exceptions),
        // One switch stands for both proposals.
        gc_enabled: reference_types && on(Feature::Gc),
        threads_enabled: on(Feature::Threads),
        wide_arithmetic_enabled: multi_value && on(Feature::WideArithmetic),
        custom_page_sizes_enabled: on(Feature::CustomPageSizes),
        compact_imports_enabled: on(Feature::CompactImports),
        allow_floats: features.has(Feature::Floats),
        ..Config::default()
    }
}

/// Half the time, leaves out some of the kinds that have hundreds of instructions with much the same typing.
fn instruction_kinds(u: &mut Unstructured) -> InstructionKinds {
    use InstructionKind::{Aggregate, Control, Memory, Numeric, Parametric, Reference, Table, Variable, Vector};
    if !rarely(u, 2) {
        return InstructionKinds::all();
    }
    let mut kinds = vec![Aggregate, Control, Parametric, Reference, Table, Variable];
    kinds.extend([Memory, Numeric, Vector].into_iter().filter(|_| rarely(u, 2)));
    InstructionKinds::new(&kinds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::test_support::{assert_valid, random_bytes, random_features};
    use crate::wasm::module::{HEADER, sections};

    #[test]
    fn every_module_is_valid_under_any_set_of_features() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in [Size::Small, Size::Varied].repeat(1000) {
            let features = random_features(&mut rng);
            let input = random_bytes(&mut rng, 3000);
            assert_valid(&module(&mut Choices::new(&input), features, size).unwrap(), features);
        }
        // A draw may fail, and the caller then does without wasm-smith's declarations.
        let declarations = (0..700).filter_map(|_| {
            let (features, input) = (random_features(&mut rng), random_bytes(&mut rng, 3000));
            module(&mut Choices::new(&input), features, Size::Declarations).map(|bytes| assert_valid(&bytes, features))
        });
        assert!(declarations.count() > 695);
    }

    #[test]
    fn degenerate_input_gives_a_valid_module_or_none() {
        for input in [&[][..], &[0; 4096], &[1; 4096], &[0xff; 4096]] {
            for size in [Size::Declarations, Size::Small, Size::Varied] {
                if let Some(bytes) = module(&mut Choices::new(input), Features::ALL, size) {
                    assert_valid(&bytes, Features::ALL);
                }
            }
        }
    }

    fn sample(size: Size) -> Vec<Vec<u8>> {
        let mut rng = fastrand::Rng::with_seed(2);
        let inputs = (0..300).map(|_| random_bytes(&mut rng, 3000));
        inputs.filter_map(|input| module(&mut Choices::new(&input), Features::BROWSER, size)).collect()
    }

    fn count_with_section(modules: &[Vec<u8>], wanted: u8) -> usize {
        modules.iter().filter(|module| sections(module, Features::ALL).any(|(id, _)| id == wanted)).count()
    }

    #[test]
    fn small_modules_are_small_and_have_code() {
        let modules = sample(Size::Small);
        assert!(count_with_section(&modules, section::CODE) > 285);
        assert!(modules.iter().filter(|module| module.len() <= 500).count() > 240);
    }

    #[test]
    fn some_varied_modules_have_custom_sections_and_padding() {
        let modules = sample(Size::Varied);
        assert!(count_with_section(&modules, section::CODE) > 285);
        assert!(count_with_section(&modules, section::CUSTOM) > 10);
        assert!(modules.iter().any(|module| module[HEADER.len() + 2..].starts_with(&[0x80, 0x80, 0x80, 0])));
    }
}
