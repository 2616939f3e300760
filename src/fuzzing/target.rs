//! How each fuzz target turns libFuzzer's input into modules.

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;

use super::driver::cases_of;
use crate::case::Case;
use crate::corpus::listing;
use crate::engines::{Registry, wasmi};
use crate::format::Format;
use crate::generate::{self, FeatureChoice, Generator};
use crate::oracle::Engine;
use crate::wasm::{Feature, Features};

/// The `dead_code` target makes this many batches from each input, because libFuzzer's overhead for one input costs as
/// much as two dozen of its modules.
const DEAD_CODE_BATCHES: usize = 12;

/// A libFuzzer target, named as its program is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Target {
    /// The smith generator
    Smith,
    /// The dead-code generator
    #[value(alias = "dead-code")]
    DeadCode,
    /// The input itself is the module
    Bytes,
    /// The tree generator
    Tree,
    /// The mutate generator
    Mutate,
    /// The laws generator
    Laws,
    /// The spirv generator, with no oracle
    Spirv,
    /// The laws, tree and dead-code generators, compiled by Cranelift
    #[value(alias = "wasmtime-compile")]
    WasmtimeCompile,
    /// The run generator, with wasmi against the in-house interpreter
    Run,
    /// The large generator, up to a few hundred entries
    Large,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Target {
    pub(crate) fn engines(self, registry: &Registry) -> Result<Vec<Engine>> {
        let names: &[&str] = match self {
            Target::Spirv => &[],
            Target::WasmtimeCompile => &["wasmtime-compile"],
            Target::Run => return Ok(vec![wasmi::engine()]),
            _ => Format::Wasm.default_oracles(),
        };
        registry.resolve(&names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>())
    }

    pub(crate) fn generator(self, input: &[u8]) -> Option<Generator> {
        Some(match self {
            Target::Bytes => return None,
            Target::Smith => Generator::Smith,
            Target::DeadCode => Generator::DeadCode,
            Target::Tree => Generator::Tree,
            Target::Mutate => Generator::Mutate,
            Target::Laws => Generator::Laws,
            Target::Spirv => Generator::Spirv,
            Target::Run => Generator::Run,
            Target::Large => Generator::Large,
            // Only a valid module reaches the compiler, and these generators make valid modules with dead code.
            Target::WasmtimeCompile => [Generator::Laws, Generator::Tree, Generator::DeadCode][input.len() % 3],
        })
    }

    pub(crate) fn cases(self, input: &[u8]) -> Vec<Case> {
        let Some(generator) = self.generator(input) else {
            return [Features::ALL, fewer_features(input)].map(|features| Case::wasm(input.to_vec(), features)).into();
        };
        let batches = if self == Target::DeadCode { DEAD_CODE_BATCHES } else { 1 };
        let choice = match self {
            Target::Run => FeatureChoice { most: wasmi::features(), varies: false },
            _ => FeatureChoice { most: Features::ALL, varies: true },
        };
        cases_of(generator, input, choice, batches)
    }

    /// The modules of an input as text.
    pub fn describe(self, input: &[u8]) -> String {
        let mut text = String::new();
        for (number, case) in (1..).zip(self.cases(input)) {
            text += &format!(";; case {number}: {} bytes, under {}\n", case.bytes.len(), case.dialect);
            text.extend(listing(&case.bytes, None).into_iter().map(|line| line.text + "\n"));
        }
        if text.is_empty() { ";; this input makes no module".to_owned() } else { text }
    }
}

/// Chooses the second feature set for a module of the `bytes` target. The choice depends only on the module's length,
/// so that an edit in place does not change it.
fn fewer_features(module: &[u8]) -> Features {
    // Memory64 changes how limits and offsets are decoded, so half of all modules run with just that feature off.
    let (kind, nth) = (module.len() % 4, module.len() / 4);
    match kind {
        0 => [Features::WASM1, Features::WASM2, Features::WASM3][nth % 3],
        2 => Features::ALL.without(Feature::ALL[nth % Feature::ALL.len()]),
        _ => Features::ALL.without(Feature::Memory64),
    }
}

/// Returns `module` with one or two structured edits. Half of the time it returns `None`, and the caller should use
/// libFuzzer's own mutations instead.
pub fn mutate(module: &[u8], seed: u32) -> Option<Vec<u8>> {
    let (mut rng, mut choices) = (fastrand::Rng::with_seed(seed.into()), [0; 128]);
    rng.fill(&mut choices);
    // Without its header, every module is refused at the first byte.
    let header = &crate::wasm::module::HEADER[..];
    let module = if module.starts_with(header) { module } else { header };
    rng.bool().then(|| generate::mutant(&choices, module))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_input_is_many_modules_and_always_the_same() {
        let cases = Target::DeadCode.cases(b"abc");
        assert!(cases.len() > 8, "{}", cases.len());
        assert_eq!(cases, Target::DeadCode.cases(b"abc"));
        assert_ne!(cases, Target::DeadCode.cases(b"abd"));
    }

    #[test]
    fn a_target_with_no_oracle_counts_its_modules() {
        use crate::fuzzing::driver::{Driver, REDUCTION_TIME};

        let (folder, cases) = (tempfile::tempdir().unwrap(), Target::Spirv.cases(b"abc"));
        let store = crate::corpus::Store::open(folder.path()).unwrap();
        let mut driver = Driver::start(&[], store, (&[], &[]), REDUCTION_TIME).unwrap();
        driver.run(Some(Generator::Spirv), cases.clone()).unwrap();
        assert!(!cases.is_empty() && driver.summary().cases == cases.len() as u64);
    }

    #[test]
    fn raw_modules_are_validated_without_each_feature() {
        let sets: Vec<Features> = (0..4 * Feature::ALL.len()).map(|length| fewer_features(&vec![0; length])).collect();
        assert!(Feature::ALL.iter().all(|&feature| sets.contains(&Features::ALL.without(feature))));
    }

    #[test]
    fn a_description_has_the_text_of_each_case() {
        let text = Target::Bytes.describe(&wat::parse_str("(module (func unreachable))").unwrap());
        assert_eq!((text.matches(";; case").count(), text.matches("unreachable").count()), (2, 2), "{text}");
    }
}
