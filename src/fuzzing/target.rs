//! What each target makes of libFuzzer's input.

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

/// libFuzzer's own work on one input takes as long as two dozen of these modules.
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
            // Only a valid module reaches the compiler, and these make valid ones with dead code.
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

    /// The cases of an input as text. They mostly share a context, which is shown once.
    pub fn describe(self, input: &[u8]) -> String {
        let (mut text, mut previous) = (String::new(), Vec::new());
        for (number, case) in (1..).zip(self.cases(input)) {
            let lines: Vec<String> = listing(&case.bytes, None).into_iter().map(|line| line.text).collect();
            text += &format!(";; case {number}: {} bytes, under {}\n", case.bytes.len(), case.dialect);
            text += &changes(&previous, &lines);
            previous = lines;
        }
        if text.is_empty() { ";; this input makes no module".to_owned() } else { text }
    }
}

/// `lines`, with a comment in place of the first and the last that are as in `previous`.
fn changes(previous: &[String], lines: &[String]) -> String {
    let head = lines.iter().zip(previous).take_while(|(now, before)| now == before).count();
    let tail = lines[head..].iter().rev().zip(previous.iter().rev()).take_while(|(now, before)| now == before).count();
    let elided = |count: usize| (count > 0).then(|| format!(";; ... {count} lines as in the case before"));
    let shown = elided(head).into_iter().chain(lines[head..lines.len() - tail].iter().cloned()).chain(elided(tail));
    shown.map(|line| line + "\n").collect()
}

/// A raw module's second feature set. It follows the length, so that an edit in place keeps it.
fn fewer_features(module: &[u8]) -> Features {
    // Memory64 changes how limits and offsets are decoded, so it gets half.
    let (kind, nth) = (module.len() % 4, module.len() / 4);
    match kind {
        0 => [Features::WASM1, Features::WASM2, Features::WASM3][nth % 3],
        2 => Features::ALL.without(Feature::ALL[nth % Feature::ALL.len()]),
        _ => Features::ALL.without(Feature::Memory64),
    }
}

/// A module with one or two structured edits, or none where it is the turn of libFuzzer's own mutations.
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
    fn a_description_shows_shared_lines_once() {
        let text = Target::Bytes.describe(&wat::parse_str("(module (func unreachable))").unwrap());
        assert_eq!((text.matches(";; case").count(), text.matches("unreachable").count()), (2, 1), "{text}");
    }
}
