//! Names the cause of a divergence, as far as that can be done without reducing it.

use super::experiments::{self, Mismatch};
use super::habits::{self, Habit};
use super::quirks::{self, Quirks, QuirksByEngine};
use super::words::{essential_families, family, long_forms, skeleton};
use super::{Divergence, Lab};
use crate::case::{Case, Dialect};
use crate::edit::{self, Bodies};
use crate::oracle::{self, Validation, Verdict};
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::rule::Rule;
use crate::wasm::types::Heap;
use crate::wasm::{self, ErrorKind};

/// What a reduction must keep, beyond the verdicts and the rule, so as not to slip to another cause.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blame {
    Nothing,
    /// The engine checks little or nothing in dead code, as this module shows.
    Blindness(&'static str),
    /// It gives the bottom type to the result of any instruction that has a bottom operand.
    Spreading,
    /// It does not know this heap type.
    Heap(Heap),
    /// It has this habit.
    Habit(&'static Habit),
    /// Some field that is longer than it needs to be.
    LongForm,
    /// The instruction at which we find the fault.
    Instruction(&'static Op),
    /// The instruction that made the offending operand.
    Producer(&'static Op),
    /// A kind of pair of types that the engine takes to match, anywhere.
    Subtyping(&'static str),
    /// Some of the module's instructions; which, only reduction shows.
    Instructions,
}

#[derive(Clone)]
pub(super) struct Diagnosis {
    /// `oracle/verdict/`
    pub subject: String,
    /// The rest of the signature, unless the blame is on instructions and reduction finds some.
    pub cause: String,
    pub blame: Blame,
}

const CODE: &str = "code:";
const BR_ON: &str = "br_on";
/// In a signature, before the families that reduction left.
pub(super) const INSTRUCTIONS: &str = "instructions:";
pub(super) const RESULT_OF: &str = "result-of:";
pub(super) const OPERAND_OF: &str = "operand-of:";

impl Diagnosis {
    pub fn exact(signature: &str) -> Diagnosis {
        Diagnosis { subject: String::new(), cause: signature.to_owned(), blame: Blame::Nothing }
    }

    pub fn of(lab: &mut Lab<'_>, divergence: &Divergence, quirks: &QuirksByEngine) -> Diagnosis {
        let Divergence { case, comparison } = divergence;
        let subject = format!("{}/{}/", lab.judge.engine.name, comparison.verdict.word());
        let (cause, blame) = match (&comparison.verdict, case.dialect) {
            (Verdict::Timeout, _) => ("no-answer".to_owned(), Blame::Nothing),
            (Verdict::Crash(message), _) => (format!("failure:{}", skeleton(message)), Blame::Nothing),
            (verdict, Dialect::Spirv(_)) => (spirv_cause(&comparison.ours, verdict), Blame::Nothing),
            (_, Dialect::Wasm(_)) => {
                let quirks = quirks.of(lab);
                wrong_verdict(lab, divergence, &quirks)
            }
        };
        Diagnosis { subject, cause, blame }
    }

    /// The same for all divergences that this diagnosis does not tell apart.
    pub fn clue(&self) -> String {
        format!("{}{}", self.subject, self.cause)
    }

    /// A module that shows the cause more plainly than any reduction would.
    pub fn model(&self) -> Option<Case> {
        match self.blame {
            Blame::Blindness(fields) => Some(quirks::probe(fields)),
            Blame::Spreading => Some(quirks::probe(quirks::SPREADS[0])),
            Blame::Heap(heap) => Some(quirks::probe(&quirks::mention(heap))),
            Blame::Habit(habit) => Some(quirks::probe(habit.probes[0])),
            _ => None,
        }
    }

    /// `reduced` is the module that was diagnosed.
    pub fn signature(&self, reduced: &[u8]) -> String {
        if self.blame == Blame::LongForm {
            return format!("{}encoding/long:{}", self.subject, Vec::from_iter(long_forms(reduced)).join("+"));
        }
        let families = if self.blame == Blame::Instructions { essential_families(reduced) } else { Default::default() };
        if families.is_empty() {
            return self.clue();
        }
        // One instruction may be refused for two reasons, which the message then tells apart.
        let (place, message) = match self.cause.strip_prefix(CODE) {
            Some(message) => ("", format!("/{message}")),
            None => (self.cause.split_inclusive('/').next().unwrap_or_default(), String::new()),
        };
        format!("{}{place}{INSTRUCTIONS}{}{message}", self.subject, Vec::from_iter(families).join("+"))
    }
}

/// The signature that a wrong accept in dead code would have in live code.
pub(super) fn as_live(signature: &str) -> String {
    signature.replacen("/accept/dead/", "/accept/live/", 1)
}

pub(super) fn spirv_cause(ours: &Validation, verdict: &Verdict) -> String {
    oracle::spirv::cause(ours.spirv_error(), verdict.message())
}

pub(super) fn rejected_code(message: &str) -> String {
    format!("{CODE}{}", skeleton(message))
}

fn wrong_verdict(lab: &mut Lab<'_>, divergence: &Divergence, quirks: &Quirks) -> (String, Blame) {
    let Divergence { case, comparison } = divergence;
    let missed = comparison.ours.wasm_error();
    if let Some(fields) = quirks.blindness.filter(|_| missed.is_some_and(wasm::Error::in_dead_code)) {
        return ("dead/unchecked".to_owned(), Blame::Blindness(fields));
    }
    match (habits::explain(&quirks.habits, lab, divergence), missed) {
        (Some(habit), _) => (habit.cause.to_owned(), Blame::Habit(habit)),
        (None, Some(error)) => wrong_accept(lab, case, error, quirks),
        (None, None) => wrong_reject(lab, case, comparison.verdict.message(), quirks),
    }
}

/// The engine refuses a valid module: for how it is written, for what it declares, or for its code.
fn wrong_reject(lab: &mut Lab<'_>, case: &Case, message: &str, quirks: &Quirks) -> (String, Blame) {
    let mentions =
        |heap: &&Heap| edit::parse(&case.bytes, Bodies::Parsed).descendants().any(|node| node.heap() == Some(**heap));
    if let Some(&heap) = quirks.unknown_heaps.iter().find(mentions) {
        return (format!("heap-type:{heap}"), Blame::Heap(heap));
    }
    let mut diverges = |variant: Case| variant.bytes == case.bytes || lab.probe(&variant).is_some();
    if !diverges(experiments::in_shortest_encoding(case)) {
        (format!("encoding:{}", skeleton(message)), Blame::LongForm)
    } else if diverges(experiments::without_code(case)) {
        (format!("declarations:{}", skeleton(message)), Blame::Nothing)
    } else {
        (rejected_code(message), Blame::Instructions)
    }
}

fn wrong_accept(lab: &mut Lab<'_>, case: &Case, error: &wasm::Error, quirks: &Quirks) -> (String, Blame) {
    let rule = error.rule();
    let place = if error.in_dead_code() { "dead" } else { "live" };
    match (error.broken_rule(), error.op().filter(|_| error.function().is_some())) {
        // Either way, the engine's decoder takes what is switched off.
        (Rule::FeatureEncoding | Rule::Reserved, _) => {
            (format!("encoding/{}", Rule::FeatureEncoding.name()), Blame::Nothing)
        }
        (Rule::IntegerTooLong | Rule::IntegerTooLarge, _) => {
            let width = ["32", "33", "64"]
                .into_iter()
                .find(|width| error.message().contains(&format!(" {width}")))
                .unwrap_or_default();
            (format!("encoding/{rule}:{width}"), Blame::Nothing)
        }
        (Rule::Nesting, Some(op)) => (format!("encoding/{rule}:{}", family(op)), Blame::Instruction(op)),
        _ if error.kind() == ErrorKind::Malformed => (format!("encoding/{rule}"), Blame::Nothing),
        (Rule::Feature, _) => {
            (format!("{rule}:{}", error.missing_feature().map_or("", wasm::Feature::name)), Blame::Nothing)
        }
        (Rule::ConstantInstruction, _) => (format!("declarations/{rule}"), Blame::Nothing),
        (_, None) => {
            let section = section::NAMES[usize::from(error.section().unwrap_or_default())];
            (format!("declarations/{rule}:{section}"), Blame::Nothing)
        }
        (Rule::StackUnderflow | Rule::StackSurplus, _) => (format!("{place}/{rule}"), Blame::Instructions),
        (Rule::TypeMismatch, Some(op)) => {
            let (cause, blame) = wrong_operand(lab, case, error, op, quirks);
            // Matching does not know whether the code is dead.
            (if matches!(blame, Blame::Subtyping(_)) { cause } else { format!("{place}/{cause}") }, blame)
        }
        // Under these rules each family has a condition of its own. Under the others, engines share one check.
        (Rule::Alignment | Rule::OffsetRange | Rule::Lane | Rule::LabelType | Rule::ElementType, Some(op)) => {
            (format!("{place}/{rule}:{}", family(op)), Blame::Instruction(op))
        }
        _ => (format!("{place}/{rule}"), Blame::Nothing),
    }
}

/// The engine lets an operand of the wrong type pass. Either it does not check that instruction's operand, or it has
/// another type for the value, or it thinks that the two types match. Swapping in plain instructions tells which.
fn wrong_operand(
    lab: &mut Lab<'_>,
    case: &Case,
    error: &wasm::Error,
    consumer: &'static Op,
    quirks: &Quirks,
) -> (String, Blame) {
    let mismatch = Mismatch::find(lab.in_house, case, error);
    let is_carried = is_br_on(consumer) && mismatch.as_ref().is_some_and(|mismatch| !mismatch.above.is_empty());
    let taker = if is_carried { BR_ON } else { family(consumer) };
    let on_consumer = (format!("{OPERAND_OF}{taker}"), Blame::Instruction(consumer));
    let Some(mismatch) = mismatch else { return on_consumer };
    if !lets_pass(lab, mismatch.with_plain_consumer(case)) {
        on_consumer
    } else if !lets_pass(lab, mismatch.with_both_plain(case)) {
        if quirks.spreads_bottom && error.in_dead_code() {
            return ("bottom-spreads".to_owned(), Blame::Spreading);
        }
        (wrong_result(lab, case, &mismatch), Blame::Producer(mismatch.operand.producer))
    } else if lets_pass(lab, mismatch.alone_in_live_code(case)) {
        (format!("subtyping:{}", mismatch.relation), Blame::Subtyping(mismatch.relation))
    } else if lets_pass(lab, mismatch.with_other_consumer(case)) {
        ("operands-unchecked".to_owned(), Blame::Nothing)
    } else {
        on_consumer
    }
}

/// The instruction that made the operand may only have passed on the wrong type that an earlier one left.
fn wrong_result(lab: &mut Lab<'_>, case: &Case, mismatch: &Mismatch) -> String {
    let mut source = mismatch.operand;
    while let Some((input, variant)) = mismatch.with_plain_input(lab.in_house, case, source)
        && !lets_pass(lab, Some(variant))
    {
        source = input;
    }
    if is_br_on(source.producer) && (!source.is_last || source.producer.class == Class::BrOnNonNull) {
        format!("carried-by:{BR_ON}")
    } else {
        format!("{RESULT_OF}{}", family(source.producer))
    }
}

/// These share one rule for the values below the reference, which they carry to the label or else leave.
fn is_br_on(op: &Op) -> bool {
    matches!(op.class, Class::BrOnNull | Class::BrOnNonNull | Class::BrOnCast { .. })
}

fn lets_pass(lab: &mut Lab<'_>, variant: Option<Case>) -> bool {
    variant.and_then(|variant| lab.probe(&variant)).is_some_and(|Divergence { comparison, .. }| {
        comparison.verdict == Verdict::Accept && comparison.ours.rule() == Some(Rule::TypeMismatch.name())
    })
}
