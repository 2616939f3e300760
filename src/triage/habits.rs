//! Ways of typing a module that are an engine's own, and that would show as many causes, under many rules.
//!
//! An engine has a habit if it gets all of the habit's probes wrong. A divergence is put down to the habit only if it
//! ends once the habit has nothing to work on, so that another cause in the same module still shows.

use super::experiments::like;
use super::rewrites::{self, Rewrite};
use super::{Divergence, Lab};
use crate::oracle::{Input, Validation};
use crate::wasm::ops::Class;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{self, Validator};

pub(super) struct Habit {
    pub cause: &'static str,
    /// All valid, or all invalid. The first becomes the case.
    pub probes: &'static [&'static str],
    pub test: Test,
}

impl PartialEq for Habit {
    fn eq(&self, other: &Habit) -> bool {
        std::ptr::eq(self, other)
    }
}

pub(super) enum Test {
    /// The engine is right about the rewritten module.
    CuredBy(Rewrite),
    /// Our first fault is of this kind. The validator has just ruled on the module.
    FaultIs(fn(&mut Validator, &[u8], &wasm::Error) -> bool),
}

pub(super) static ALL: [Habit; 11] = [
    Habit {
        cause: "live/after-endless-block",
        probes: &["(func (result i32) block unreachable end)"],
        test: Test::CuredBy(rewrites::hide_blocks_with_terminators),
    },
    Habit {
        cause: "live/result-of:ref.null",
        probes: &["(func (result eqref) ref.null any)", "(global nullref ref.null any)"],
        test: Test::CuredBy(rewrites::hide_nulls),
    },
    Habit {
        cause: "live/null-operand",
        probes: &[
            "(type (struct (field i32))) (func ref.null none i32.const 0 struct.set 0 0)",
            "(type (func (param i32))) (func i64.const 0 ref.null nofunc call_ref 0)",
        ],
        test: Test::FaultIs(is_in_access_to_null),
    },
    Habit {
        cause: "live/results-narrowed",
        probes: &[
            "(func (param nullref) (result nullref) local.get 0 ref.cast anyref)",
            "(func (param nullref) (result nullref) local.get 0 local.get 0 i32.const 0 select (result anyref))",
            "(func (param nullref) (result nullref) local.get 0 br_on_cast 0 anyref (ref any))",
        ],
        test: Test::CuredBy(rewrites::hide_narrowed_operands),
    },
    Habit {
        cause: "live/label-type:br_on",
        probes: &[
            "(func (param anyref) local.get 0 br_on_non_null 0)",
            "(func (param anyref) local.get 0 br_on_cast 0 anyref nullref drop)",
            "(func (param anyref) local.get 0 br_on_cast_fail 0 anyref nullref drop)",
        ],
        test: Test::FaultIs(|_, _, error| error.broken_rule() == Rule::LabelType && error.expected().is_none()),
    },
    Habit {
        cause: "live/non-null:exn",
        probes: &["(func (param exnref) (result funcref) local.get 0 ref.as_non_null)"],
        test: Test::CuredBy(rewrites::exceptions_to_externs),
    },
    Habit {
        cause: "declarations/declarative-segment",
        probes: &["(elem declare func 0)"],
        test: Test::CuredBy(rewrites::declarative_to_passive),
    },
    Habit {
        cause: "non-null:exn",
        probes: &["(func (param exnref) (result exnref) local.get 0 ref.as_non_null)"],
        test: Test::CuredBy(rewrites::exceptions_to_externs),
    },
    Habit {
        cause: "declarations/declarative-segment",
        probes: &["(table 0 funcref) (elem declare func) (elem externref) (func unreachable table.init 0)"],
        test: Test::CuredBy(rewrites::declarative_to_passive),
    },
    Habit {
        cause: "declarations/function-indices",
        probes: &["(import \"\" \"\" (table 0 (ref func))) (elem (table 0) (i32.const 0) func)"],
        test: Test::CuredBy(rewrites::indices_to_expressions),
    },
    Habit {
        cause: "dead/condition-of:if",
        probes: &["(func i32.const 0 unreachable if br 0 end)"],
        test: Test::CuredBy(rewrites::give_conditions),
    },
];

/// Whether an instruction that names a struct, array or function type has found a reference that can only be null.
fn is_in_access_to_null(validator: &mut Validator, module: &[u8], error: &wasm::Error) -> bool {
    use Class::*;
    let depths: &[usize] = match error.op().map(|op| op.class) {
        Some(StructGet { .. } | CallRef { .. }) => &[0],
        Some(StructSet | ArrayGet { .. }) => &[1],
        Some(ArraySet) => &[2],
        Some(ArrayFill | ArrayInitData | ArrayInitElem) => &[3],
        Some(ArrayCopy) => &[2, 4],
        _ => return false,
    };
    let is_null = |ty: ValType| matches!(ty.heap(), Some(Heap::NONE | Heap::NOFUNC));
    validator.trace(module, error).is_some_and(|trace| {
        depths.iter().filter_map(|&depth| trace.operands.iter().nth_back(depth)).any(|operand| is_null(operand.ty))
    })
}

/// The first of an engine's habits that explains a divergence, each with the verdict that it leads to.
pub(super) fn explain(
    habits: &[(&'static Habit, &'static str)],
    lab: &mut Lab<'_>,
    Divergence { case, comparison }: &Divergence,
) -> Option<&'static Habit> {
    let fault = |ours: &Validation| ours.wasm_error().map(|error| (error.broken_rule(), error.op(), error.section()));
    // Each works on what the ones before left, since two habits may each be enough.
    let mut rest = case.clone();
    for &(habit, _) in habits.iter().filter(|&&(_, verdict)| verdict == comparison.verdict.word()) {
        let ours = lab.in_house.validate(Input::of(&rest));
        let (validator, error) = (&mut lab.in_house.validator, ours.wasm_error());
        let rewrite = match habit.test {
            Test::FaultIs(is_it) if error.is_some_and(|error| is_it(validator, &rest.bytes, error)) => {
                return Some(habit);
            }
            Test::FaultIs(_) => continue,
            Test::CuredBy(rewrite) => rewrite,
        };
        let rewritten = rewrite(validator, &rest, error).map(|module| like(case, &module));
        let Some(rewritten) = rewritten.filter(|rewritten| rewritten.bytes != rest.bytes) else { continue };
        let now = lab.judge.compare(Input::of(&rewritten));
        let is_same_to_us = fault(&now.ours) == fault(&ours);
        if is_same_to_us && !now.diverges {
            return Some(habit);
        } else if is_same_to_us && now.verdict.word() == comparison.verdict.word() {
            rest = rewritten;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{FeatureChoice, Plan, Shard};
    use crate::triage::quirks::probe;
    use crate::wasm::Features;

    #[test]
    fn each_habit_has_something_to_work_on_in_its_probes() {
        let mut validator = Validator::new(Features::ALL);
        for (habit, fields) in ALL.iter().flat_map(|habit| habit.probes.iter().map(move |fields| (habit, fields))) {
            let case = probe(fields);
            let error = validator.validate(&case.bytes).err();
            match habit.test {
                Test::FaultIs(is_it) => assert!(is_it(&mut validator, &case.bytes, &error.unwrap()), "{fields}"),
                Test::CuredBy(rewrite) => {
                    let rewritten = rewrite(&mut validator, &case, error.as_ref()).expect(fields).encode();
                    assert_ne!(rewritten, case.bytes, "{fields}");
                    let now = validator.validate(&rewritten).err();
                    assert_eq!(now.map(|error| error.rule()), error.map(|error| error.rule()), "{fields}");
                }
            }
        }
    }

    #[test]
    fn an_exception_becomes_an_external_reference_wherever_it_comes_from_or_goes() {
        let code = "local.get 0 ref.as_non_null";
        let before = format!(
            "(func (param exnref) (result exnref) try_table (catch_all_ref 0) {code} throw_ref end unreachable)"
        );
        let after = format!("(func (param externref) (result externref) try_table {code} unreachable end unreachable)");
        let rewritten = rewrites::exceptions_to_externs(&mut Validator::default(), &probe(&before), None).unwrap();
        assert_eq!(rewritten.encode(), probe(&after).bytes);
    }

    #[test]
    fn rewrites_keep_the_first_fault_of_generated_code() {
        let choices = vec![FeatureChoice { most: Features::ALL, varies: false }];
        let plan = Plan::new(&[], choices, Vec::new(), 1, Shard::WHOLE).unwrap();
        let cases: Vec<_> = (0..40).flat_map(|number| plan.batch(number).cases).collect();
        let mut validator = Validator::new(Features::ALL);
        let rewrites: [Rewrite; 5] = [
            rewrites::hide_blocks_with_terminators,
            rewrites::hide_nulls,
            rewrites::hide_narrowed_operands,
            rewrites::declarative_to_passive,
            rewrites::indices_to_expressions,
        ];
        for (nth, rewrite) in rewrites.into_iter().enumerate() {
            let mut changed = 0;
            for case in &cases {
                let error = validator.validate(&case.bytes).err();
                if error.as_ref().is_some_and(|error| error.rule() != "type-mismatch") {
                    continue;
                }
                let Some(rewritten) = rewrite(&mut validator, case, error.as_ref()) else { continue };
                changed += usize::from(rewritten.encode() != case.bytes);
                let now = validator.validate(&rewritten.encode()).err();
                assert_eq!(now.map(|error| error.rule()), error.map(|error| error.rule()), "{nth}: {case:?}");
            }
            assert!(changed > 10, "{nth}: {changed}");
        }
    }
}
