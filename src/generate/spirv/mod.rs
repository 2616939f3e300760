//! SPIR-V modules on the boundary of the instruction-level checks.
//!
//! spirv-val makes many more checks than we do, and if one of those fails, we do not learn its verdict on ours. So most
//! cases end in a *tripwire*: a last instruction whose id is beyond the bound. If spirv-val stops there, it has
//! accepted every earlier instruction, however ill-typed.

mod bases;
mod declare;
mod layout;
mod mutate;
mod probe;
mod sizes;

use arbitrary::{Result, Unstructured};

use crate::case::Case;
use crate::format::Dialect;
use crate::spirv::TargetEnv;
use crate::spirv::edit::{Instruction, Module};

/// Appends a few cases to `out`. `seeds` are the user's own modules, which are mutated along with ours.
pub(crate) fn generate(u: &mut Unstructured<'_>, seeds: &[Vec<u8>], out: &mut Vec<Case>) {
    // Running out of choices only ends the call early.
    let _ = u.int_in_range(0..=199).and_then(|strategy| match strategy {
        0..110 => probe::cases(u, out),
        110..199 => mutate::cases(u, seeds, out),
        _ => sizes::cases(u, out),
    });
}

/// A case under construction.
#[derive(Clone)]
struct Draft {
    module: Module,
    env: TargetEnv,
    known_valid: Option<bool>,
}

impl Draft {
    /// Starts from one of our own modules. Vulkan refuses most capabilities outright, so it gets the smaller share.
    fn from_base(base: &bases::Base, u: &mut Unstructured<'_>) -> Result<Draft> {
        let env = if base.suits_vulkan && rarely(u, 5)? { TargetEnv::Vulkan } else { TargetEnv::Universal };
        Ok(Draft { module: base.module.clone(), env, known_valid: Some(true) })
    }

    /// Appends the tripwire: an empty copy of the last function or graph, whose id equals the bound and so is out of
    /// range.
    fn with_tripwire(mut self) -> Draft {
        let opening = self.module.instructions.iter().rev().find_map(|instruction| match instruction.name() {
            "OpFunction" => Some((instruction.clone(), "OpFunctionEnd")),
            "OpGraphARM" => Some((instruction.clone(), "OpGraphEndARM")),
            _ => None,
        });
        if let Some((mut opening, end)) = opening
            && let Some(id) = opening.operands.get_mut(1)
        {
            *id = self.module.bound;
            self.module.instructions.extend([opening, Instruction::new(end, [])]);
            self.known_valid = Some(false);
        }
        self
    }

    fn into_case(self) -> Case {
        Case { bytes: self.module.to_bytes(), dialect: Dialect::Spirv(self.env), known_valid: self.known_valid }
    }
}

/// Returns true one time in `times`, and never after the input has run out.
fn rarely(u: &mut Unstructured<'_>, times: u16) -> Result<bool> {
    Ok(u.int_in_range(1..=times)? == times)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::oracle::{Input, Verdict};
    use crate::spirv::tests::{check_case, generated};
    use crate::spirv::{RULES, text};

    #[test]
    fn verdicts_known_by_construction_hold_and_reach_every_rule() {
        let mut cases = generated(1, 20_000);
        sizes::SIZES.iter().for_each(|size| sizes::on_both_sides(size, false, &mut cases));
        let mut unreached: BTreeSet<_> = RULES.iter().collect();
        for case in &cases {
            let ours = check_case(case);
            let as_known = case.known_valid.is_none_or(|valid| valid == ours.is_ok());
            assert!(as_known, "{ours:?}\n{}", text::disassemble(&case.bytes));
            if let Err(error) = ours {
                unreached.remove(&error.rule());
            }
        }
        assert_eq!(unreached, BTreeSet::new());
    }

    #[test]
    fn a_seed_is_mutated_and_a_broken_one_does_no_harm() {
        let marked = text::assemble("OpCapability\nOpSourceExtension \"from the user\"\n%1 = OpFunction").unwrap();
        let (seeds, mut cases) = ([marked, Vec::new(), b"\x03\x02\x23\x07".repeat(9)], Vec::new());
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..2000 {
            let choices: Vec<u8> = (0..length % 100).map(|_| rng.u8(..)).collect();
            generate(&mut Unstructured::new(&choices), &seeds, &mut cases);
        }
        assert!(cases.iter().any(|case| case.bytes.windows(13).any(|window| window == b"from the user")));
    }

    #[test]
    #[ignore = "needs spirv-val"]
    fn real_spirv_val_accepts_the_bases_and_stops_at_each_limit() {
        let mut cases = Vec::new();
        for base in bases::PROGRAMS.iter().chain([&*bases::EMPTY_SHADER, &*bases::EMPTY_KERNEL]) {
            let envs = TargetEnv::ALL.into_iter().filter(|&env| base.suits_vulkan || env != TargetEnv::Vulkan);
            cases.extend(envs.map(|env| Draft { module: base.module.clone(), env, known_valid: None }.into_case()));
        }
        sizes::SIZES.iter().for_each(|size| sizes::on_both_sides(size, true, &mut cases));
        let engines = crate::engines::Registry { config: Default::default(), linked: Vec::new() }
            .resolve(&["spirv-val".to_owned()])
            .unwrap();
        let mut spirv_val = (engines[0].start)().unwrap();
        for case in cases {
            match (check_case(&case), spirv_val.judge(Input { bytes: &case.bytes, dialect: case.dialect })) {
                (Ok(_), Verdict::Accept) => {}
                (Err(ours), Verdict::Reject(theirs)) if crate::format::spirv_val::same_refusal(&ours, &theirs) => {}
                other => panic!("{other:?}\n{:.2000}", text::disassemble(&case.bytes)),
            }
        }
    }
}
