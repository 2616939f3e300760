//! The reduction passes for SPIR-V. They work on invalid modules too.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::spirv::edit::Module;
use crate::spirv::grammar::Operand;

/// Offers smaller or simpler modules to `attempt`, which says whether it kept one.
pub(crate) fn shrink(best: &[u8], attempt: &mut dyn FnMut(Vec<u8>) -> bool, must_stop: &dyn Fn() -> bool) {
    let Some(best) = Module::parse(best) else { return drop_words(best.to_vec(), attempt, must_stop) };
    let mut shrinker = Shrinker { best, attempt, must_stop };
    shrinker.drop_functions();
    shrinker.drop_instructions();
    shrinker.drop_operands();
    shrinker.lower_header();
    shrinker.renumber_ids();
    shrinker.lower_operands();
}

/// For a module whose word counts do not add up.
fn drop_words(mut best: Vec<u8>, attempt: &mut dyn FnMut(Vec<u8>) -> bool, must_stop: &dyn Fn() -> bool) {
    drop_runs(best.len().div_ceil(4), |words| {
        if must_stop() {
            return false;
        }
        let candidate = [&best[..4 * words.start], best.get(4 * words.end..).unwrap_or_default()].concat();
        attempt(candidate.clone()).then(|| best = candidate).is_some()
    });
}

/// Offers ever shorter runs of `length` items to `remove`. It goes backwards, so that uses go before definitions.
fn drop_runs(mut length: usize, mut remove: impl FnMut(Range<usize>) -> bool) {
    let mut run = length;
    while run > 0 {
        let mut end = length;
        while end > 0 {
            let start = end.saturating_sub(run);
            if remove(start..end) {
                length -= end - start;
            }
            end = start;
        }
        run /= 2;
    }
}

struct Shrinker<'a> {
    best: Module,
    attempt: &'a mut dyn FnMut(Vec<u8>) -> bool,
    /// Asked before each candidate is built, since that takes a copy of the module.
    must_stop: &'a dyn Fn() -> bool,
}

impl Shrinker<'_> {
    fn offer(&mut self, change: impl FnOnce(&mut Module)) -> bool {
        if (self.must_stop)() {
            return false;
        }
        let mut candidate = self.best.clone();
        change(&mut candidate);
        let kept = candidate != self.best && (self.attempt)(candidate.to_bytes());
        if kept {
            self.best = candidate;
        }
        kept
    }

    /// A function's opening and end can only go together.
    fn drop_functions(&mut self) {
        let mut end = None;
        for index in (0..self.best.instructions.len()).rev() {
            match self.best.instructions[index].name() {
                "OpFunctionEnd" => end = Some(index),
                "OpFunction" if let Some(end) = end.take() => {
                    _ = self.offer(|module| drop(module.instructions.drain(index..=end)));
                }
                _ => {}
            }
        }
    }

    fn drop_instructions(&mut self) {
        drop_runs(self.best.instructions.len(), |run| self.offer(|module| drop(module.instructions.drain(run))));
        // Pairs at any offset: a branch and its label, say.
        for start in (0..self.best.instructions.len()).rev() {
            if start + 2 <= self.best.instructions.len() {
                self.offer(|module| drop(module.instructions.drain(start..start + 2)));
            }
        }
    }

    fn drop_operands(&mut self) {
        for index in 0..self.best.instructions.len() {
            drop_runs(self.best.instructions[index].operands.len(), |run| {
                self.offer(|module| drop(module.instructions[index].operands.drain(run)))
            });
        }
    }

    fn lower_header(&mut self) {
        self.offer(|module| module.big_endian = false);
        self.offer(|module| (module.generator, module.schema) = (0, 0));
        _ = (0..self.best.minor_version()).any(|minor| self.offer(|module| module.set_minor_version(minor)));
    }

    /// Closes the gaps between ids. Each stays on its own side of the bound.
    fn renumber_ids(&mut self) {
        let mut sites = self.best.sites();
        sites.retain(|site| matches!(site.operand, Operand::Type | Operand::Result | Operand::Id));
        let ids: BTreeSet<u32> = sites.iter().map(|&site| *self.best.word_mut(site)).collect();
        let ids = Vec::from_iter(ids);
        let rank = |id: u32| ids.partition_point(|&other| other < id) as u32 + 1;
        self.offer(|module| {
            module.bound = rank(module.bound);
            sites.iter().for_each(|&site| *module.word_mut(site) = rank(*module.word_mut(site)));
        });
        self.offer(|module| module.bound = 1);
    }

    fn lower_operands(&mut self) {
        for site in self.best.sites() {
            let word = *self.best.word_mut(site);
            // The last is a mask without its lowest bit.
            let mut lower = [0, 1, word & word.wrapping_sub(1)].into_iter().filter(|&lower| lower < word);
            _ = lower.any(|lower| self.offer(|module| *module.word_mut(site) = lower));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv::tests::{check_case, generated};
    use crate::spirv::{Limits, TargetEnv, check, text};

    fn reduce(mut best: Vec<u8>, rule: &str) -> Vec<u8> {
        loop {
            let before = best.clone();
            shrink(
                &before,
                &mut |candidate| {
                    let breaks_rule = check(&candidate, TargetEnv::Universal, &Limits::default())
                        .is_err_and(|error| error.rule() == rule);
                    let kept = breaks_rule && (candidate.len(), &candidate) < (best.len(), &best);
                    kept.then(|| best = candidate).is_some()
                },
                &|| false,
            );
            if best == before {
                return best;
            }
        }
    }

    fn reduced_cases(rule: &str) -> BTreeSet<String> {
        let cases =
            generated(4, 6000).into_iter().filter(|case| check_case(case).is_err_and(|error| error.rule() == rule));
        cases.take(8).map(|case| text::disassemble(&reduce(case.bytes, rule))).collect()
    }

    #[test]
    fn different_modules_end_as_the_same_case() {
        let expected = "; SPIR-V\n; Version: 1.0\n; Bound: 1\nOpMemoryModel Logical Simple\n";
        let verbose = "; Version: 1.4\nOpCapability Kernel\nOpMemoryModel Logical GLSL450\n%9 = OpTypeInt 32 0";
        let reduced = reduce(text::assemble(verbose).unwrap(), "operand-capability");
        assert_eq!(text::disassemble(&reduced), expected);

        let variables = reduced_cases("local-outside-function");
        assert_eq!(Vec::from_iter(variables), ["; SPIR-V\n; Version: 1.0\n; Bound: 2\n%1 = OpVariable %1 Function\n"]);
    }

    #[test]
    fn once_stopped_it_builds_no_candidate() {
        let whole = text::assemble("OpNop\nOpNop\nOpNop").unwrap();
        for module in [&whole[..], &whole[..whole.len() - 1]] {
            let offers = std::cell::Cell::new(0);
            shrink(module, &mut |_| offers.replace(offers.get() + 1) < 0, &|| offers.get() == 2);
            assert_eq!(offers.get(), 2);
        }
    }

    #[test]
    fn a_module_that_cannot_be_split_still_shrinks() {
        let cases = reduced_cases("zero-word-count");
        assert!(!cases.is_empty());
        for case in cases {
            assert_eq!(text::assemble(&case).unwrap().len(), 24, "{case}");
        }
    }
}
