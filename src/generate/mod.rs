//! The generators: each turns a string of choices into cases.

mod base_module;
pub(crate) mod checklist;
mod choices;
mod dead_code;
mod dense;
mod immediates;
mod large;
mod laws;
mod model;
mod mutate;
mod palette;
mod plan;
pub(crate) mod run;
mod slice;
mod smith;
pub(crate) mod spirv;
mod sweep;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;
mod toolchain;
mod tree;
pub(crate) mod uses;

pub(crate) use mutate::mutant;
pub(crate) use plan::{BATCH, Backend, Batch, FeatureChoice, Plan, Shard};

use self::choices::Choices;
use crate::case::Case;
use crate::format::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "pipeline", derive(clap::ValueEnum))]
pub(crate) enum Generator {
    /// Short bodies that draw on the polymorphic stack, valid or one fault from valid
    #[cfg_attr(feature = "pipeline", value(alias = "dead_code"))]
    DeadCode,
    /// One or two edits to a valid module: types, constants, limits, indices, sections, encodings
    Mutate,
    /// Valid modules with `unreachable` put in or written as toolchains do, which must stay valid
    Laws,
    /// Valid modules shaped as compilers of garbage-collected languages emit them
    Tree,
    /// Every short sequence of instructions after a terminator, shortest first
    Sweep,
    /// Valid modules from wasm-smith
    Smith,
    /// SPIR-V modules on both sides of the instruction checks
    Spirv,
    /// A fixed list of tiny modules that just keep and just break each rule; it comes before the others
    Checklist,
    /// Modules whose `run` ends and returns all that it computed, for engines that run them
    Run,
    /// Valid modules of many short functions with rare operand types, for engines that compile them
    Dense,
    /// Small modules moved across a threshold of a count, an index, a depth, a length or an offset
    Large,
}

impl Generator {
    pub fn name(self) -> &'static str {
        match self {
            Generator::DeadCode => "dead-code",
            Generator::Mutate => "mutate",
            Generator::Laws => "laws",
            Generator::Tree => "tree",
            Generator::Sweep => "sweep",
            Generator::Smith => "smith",
            Generator::Spirv => "spirv",
            Generator::Checklist => "checklist",
            Generator::Run => "run",
            Generator::Dense => "dense",
            Generator::Large => "large",
        }
    }

    pub fn format(self) -> Format {
        if self == Generator::Spirv { Format::Spirv } else { Format::Wasm }
    }

    /// The generator of a format that has no mix of them.
    pub fn only_one_for(format: Format) -> Option<Generator> {
        Some(Generator::Spirv).filter(|generator| generator.format() == format)
    }

    /// Its batches in each round of a mix. These follow the yields that `scripts/time-to-bugs.py` measures:
    /// `dead-code` and `mutate` find the most, and `smith` costs the most for each case.
    fn weight(self) -> u64 {
        match self {
            Generator::DeadCode => 320,
            Generator::Mutate => 240,
            Generator::Laws => 32,
            Generator::Sweep => 20,
            Generator::Large => 12,
            Generator::Tree => 6,
            Generator::Dense => 2,
            Generator::Smith => 1,
            Generator::Spirv | Generator::Run => 160,
            Generator::Checklist => 0,
        }
    }

    /// The choices that it needs for a whole run of cases.
    pub fn input_length(self) -> usize {
        match self {
            Generator::DeadCode => BATCH * dead_code::CHOICES_PER_BODY,
            Generator::Dense => dense::CHOICES,
            Generator::Run => run::CHOICES,
            _ => 4 << 10,
        }
    }

    /// Adds the cases that `input` stands for, which may be none. The sweep and the checklist are not random, and
    /// make none here.
    pub fn generate(self, input: &[u8], choice: FeatureChoice, seeds: &[Vec<u8>], out: &mut Vec<Case>) {
        let choose = &mut Choices::new(input);
        let features = choice.draw(choose);
        let valid = |bytes| Case::valid_wasm(bytes, features);
        match self {
            Generator::DeadCode => {
                dead_code::generate(choose, features, input.len().div_ceil(dead_code::CHOICES_PER_BODY), out)
            }
            Generator::Mutate => mutate::generate(choose, features, choice.varies, seeds, out),
            Generator::Laws => laws::generate(choose, features, out),
            Generator::Tree => out.extend(tree::module(choose, features).map(valid)),
            Generator::Smith => out.extend(smith::module(choose, features, smith::Size::Varied).map(valid)),
            Generator::Spirv => spirv::generate(&mut choose.rest(), seeds, out),
            Generator::Run => out.extend(run::generate(choose, features)),
            Generator::Dense => dense::generate(choose, features, out),
            Generator::Large => large::generate(choose, features, out),
            Generator::Sweep | Generator::Checklist => {}
        }
    }
}
