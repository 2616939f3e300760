//! Puts modules to a running engine, under features that it and we share, and compares its verdicts with ours.

use anyhow::{Context, Result};

use super::execution::{Call, References};

use super::{
    Adapter, Answer, Asked, CrashReport, Engine, Execution, Hosting, InHouse, Input, NoAnswer, Patience, Support,
    Validation, Verdict,
};
use crate::case::Case;
use crate::format::{Dialect, Format};
use crate::generate::run::{Runnable, with_run_renamed};
use crate::interrupt::Interrupt;

use crate::wasm::rule::Rule;

/// `(module (func (result i32) i64.const 0))`
pub(crate) const INVALID: &[u8] =
    b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x03\x02\x01\0\x0a\x06\x01\x04\0\x42\0\x0b";

/// One oracle's verdict, beside ours under the same features.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    /// The case's own, unless the engine cannot be switched to it.
    pub dialect: Dialect,
    pub ours: Validation,
    pub verdict: Verdict,
    /// What the engine said, where no answer would be wrong. The verdict is then an abstention that says why.
    pub disregarded: Option<Verdict>,
    pub report: Option<Box<CrashReport>>,
    /// A crash or a hang that a fresh engine did not repeat.
    pub first_failure: Option<Box<Verdict>>,
    /// If the engine ran the module to a wrong outcome, or crashed in running it.
    pub execution: Option<Box<Execution>>,
    /// The module without its dead code, if the engine goes wrong on that alone.
    pub twin: Option<Box<(Case, Comparison)>>,
    /// Whether the two differ, or the oracle crashed or hung.
    pub diverges: bool,
}

impl Comparison {
    /// A wrong verdict that is known from elsewhere than an answer.
    pub fn wrong(dialect: Dialect, ours: Validation, verdict: Verdict) -> Comparison {
        let (disregarded, report, first_failure, execution, twin) = Default::default();
        Comparison { dialect, ours, verdict, disregarded, report, first_failure, execution, twin, diverges: true }
    }

    /// The cause of a divergence, in a format whose verdicts name it.
    pub fn named_cause(&self) -> Option<String> {
        let has_verdict = matches!(self.verdict, Verdict::Accept | Verdict::Reject(_));
        has_verdict.then(|| self.ours.named_cause(self.dialect, self.verdict.message()))?
    }

    /// Where the engine crashed, if it said so.
    pub fn site(&self) -> Option<&str> {
        self.report.as_ref()?.site.as_deref()
    }

    /// Whether the engine gave a verdict, and the right one.
    pub fn is_right(&self) -> bool {
        !self.diverges && self.verdict.kind().is_some()
    }
}

impl Engine {
    /// The rules under which it would judge a module of `dialect`; none if it is for another format.
    pub(crate) fn dialect_for(&self, dialect: Dialect) -> Option<Dialect> {
        match (self.support, dialect) {
            (Support::Switchable(all), Dialect::Wasm(asked)) => Some(Dialect::Wasm(asked.intersection(all))),
            (Support::Declared(own) | Support::Probed(own), Dialect::Wasm(_)) => Some(Dialect::Wasm(own)),
            (Support::Whole(format), _) if format == dialect.format() => Some(dialect),
            _ => None,
        }
    }

    /// Why it may both accept and refuse a module, given our verdicts under the case's features and under its own.
    fn excuse(&self, asked: &Validation, own: &Validation) -> Option<String> {
        let error = own.wasm_error()?;
        let is_probed = matches!(self.support, Support::Probed(_));
        if let Some(feature) = error.missing_feature() {
            // One that is switched off or declared absent must be refused, which is worth testing.
            let only_engine_lacks_it = asked.wasm_error().is_none_or(|error| error.missing_feature() != Some(feature));
            let is_declared = matches!(self.support, Support::Declared(_));
            return (is_probed || (only_engine_lacks_it && !is_declared)).then(|| format!("lacks {feature}"));
        }
        let is_of_proposal = matches!(error.broken_rule(), Rule::Reserved | Rule::Component);
        (is_of_proposal && !matches!(self.support, Support::Switchable(_)))
            .then(|| "uses a proposal that the in-house validator lacks".to_owned())
    }

    pub(crate) fn format(&self) -> Format {
        if let Support::Whole(format) = self.support { format } else { Format::Wasm }
    }
}

/// A running engine, and the in-house validators to compare it with.
pub(crate) struct Runner {
    pub engine: Engine,
    pub in_house: InHouse,
    /// Ends the wait for an answer.
    pub interrupt: Interrupt,
    /// Whether a result or a trap is held against the twin and the references. If not, it counts as an accept.
    pub checks_outcomes: bool,
    references: References,
    adapter: Box<dyn Adapter>,
}

impl Runner {
    pub fn start(engine: &Engine, interrupt: &Interrupt) -> Result<Runner> {
        Ok(Runner {
            adapter: (engine.start)().with_context(|| format!("cannot start the oracle {}", engine.name))?,
            engine: engine.clone(),
            in_house: InHouse::default(),
            interrupt: interrupt.clone(),
            checks_outcomes: true,
            references: References::default(),
        })
    }

    pub fn with_in_house(self, in_house: InHouse) -> Runner {
        Runner { in_house, ..self }
    }

    /// Another instance of the engine, which has seen no module.
    pub fn fresh(&self) -> Asked<Runner> {
        Runner::start(&self.engine, &self.interrupt).map_err(|error| NoAnswer::Broken(format!("{error:#}")))
    }

    pub fn hosting(&self) -> Hosting {
        self.adapter.hosting()
    }

    pub fn compare(&mut self, input: Input<'_>, patience: Patience) -> Asked<Comparison> {
        Ok(self.compare_all(&[input], patience)?.remove(0))
    }

    pub fn compare_all(&mut self, inputs: &[Input<'_>], patience: Patience) -> Asked<Vec<Comparison>> {
        let ours: Vec<Validation> = inputs.iter().map(|&input| self.in_house.validate(input)).collect();
        let cases: Vec<_> = inputs.iter().copied().zip(&ours).collect();
        let mut comparisons = Vec::with_capacity(inputs.len());
        while comparisons.len() < cases.len() {
            self.compare_some(&cases[comparisons.len()..], patience, &mut comparisons)?;
        }
        Ok(comparisons)
    }

    /// Appends the comparisons for the first of `cases`, or for more, as [`Adapter::ask_some`] does. Each case comes
    /// with our verdict on it.
    pub fn compare_some(
        &mut self,
        cases: &[(Input<'_>, &Validation)],
        patience: Patience,
        comparisons: &mut Vec<Comparison>,
    ) -> Asked<()> {
        let as_asked = |input: Input<'_>| self.engine.dialect_for(input.dialect).unwrap_or(input.dialect);
        let inputs: Vec<Input<'_>> =
            cases.iter().map(|&(input, _)| Input { dialect: as_asked(input), ..input }).collect();
        let mut answers = Vec::with_capacity(cases.len());
        let outcome = self.ask_safely(&inputs, patience, &mut answers);
        let (first, mut calls) = (comparisons.len(), Vec::new());
        for ((&(asked, ours), input), mut answer) in cases.iter().zip(inputs).zip(answers) {
            let may_have_run = !matches!(answer.verdict, Verdict::Reject(_) | Verdict::Abstain(_) | Verdict::Timeout);
            if may_have_run
                && self.engine.runs()
                && self.checks_outcomes
                && let Some(runnable) = Runnable::of(input.bytes, input.features())
            {
                match &answer.verdict {
                    Verdict::Accept => answer.verdict = Verdict::not_run(),
                    said => calls.push((comparisons.len(), input, runnable, said.clone())),
                }
            }
            let own = if input.dialect == asked.dialect { ours.clone() } else { self.in_house.validate(input) };
            comparisons.push(self.comparison(input, ours, own, answer));
        }
        // An outcome that is not checked must not pass for a right one.
        let first_call = calls.first().map_or(first, |&(nth, ..)| nth);
        self.check_outcomes(calls, comparisons).inspect_err(|_| comparisons.truncate(first_call))?;
        outcome
    }

    /// `asked` is our verdict under the case's features, and `own` that under the engine's.
    fn comparison(&mut self, input: Input<'_>, asked: &Validation, own: Validation, answer: Answer) -> Comparison {
        let Answer { verdict, report, first_failure } = answer;
        let said = if verdict.is_outcome() { Verdict::Accept } else { verdict };
        let (ours, ambiguity) = self.in_house.across_editions(input, own);
        let excuse = match (&said, &ours) {
            // No limit, missing feature or edition allows a crash.
            (Verdict::Crash(_) | Verdict::Timeout, _) => None,
            (Verdict::Reject(_), Validation::Valid) => self.in_house.dispute(input).map(str::to_owned),

            _ => self.engine.excuse(asked, &ours).or(ambiguity.map(str::to_owned)),
        };
        let (verdict, disregarded) = match excuse {
            Some(reason) => (Verdict::Abstain(reason), Some(said)),
            None => (said, None),
        };
        let diverges = match &verdict {
            Verdict::Reject(message) => ours.differs_from_refusal(message),
            Verdict::Accept => ours.validity() == Some(false),
            other => other.is_failure(),
        };
        let dialect = input.dialect;
        Comparison { dialect, ours, verdict, disregarded, report, first_failure, execution: None, twin: None, diverges }
    }

    /// Each of `calls` has the place of its comparison, and what the engine said.
    fn check_outcomes(
        &mut self,
        calls: Vec<(usize, Input<'_>, Runnable, Verdict)>,
        comparisons: &mut [Comparison],
    ) -> Asked<()> {
        let mut made = Vec::new();
        for call in calls {
            let (_, input, _, said) = &call;
            // A crash that needs no call is the compiler's.
            let was_called = match said.is_failure().then(|| with_run_renamed(input.bytes)).flatten() {
                Some(bytes) => self.ask_as_given(&[Input { bytes: &bytes, ..*input }])?[0].verdict == Verdict::Accept,
                None => true,
            };
            made.extend(was_called.then_some(call));
        }
        if made.is_empty() {
            return Ok(());
        }
        let twins = made.iter().map(|(_, input, runnable, _)| Some(Input { bytes: runnable.twin.as_ref()?, ..*input }));
        let twins: Vec<Option<Input<'_>>> = twins.collect();
        let mut answers = self.ask_as_given(&Vec::from_iter(twins.iter().copied().flatten()))?.into_iter();
        let asked = made.iter().zip(twins).map(|((_, input, _, said), twin)| Call {
            simplest: twin.unwrap_or(*input),
            said,
            said_of_twin: twin.and_then(|_| answers.next()).map(|answer| answer.verdict),
        });
        let asked: Vec<Call<'_>> = asked.collect();
        let executions = self.references.consult(&self.engine, &asked, &self.interrupt)?;
        for (((nth, ..), call), execution) in made.iter().zip(&asked).zip(executions) {
            let comparison = &mut comparisons[*nth];
            if execution.speaks_against(call.said) {
                (comparison.verdict, comparison.diverges) = (call.said.clone(), true);
                comparison.execution = Some(execution.into());
            } else if call.said_of_twin.as_ref().is_some_and(|said| execution.speaks_against(said)) {
                let of_twin = self.compare(call.simplest, Patience::Confirming)?;
                comparison.twin = of_twin.diverges.then(|| Box::new((call.simplest.to_case(), of_twin)));
            }
        }
        Ok(())
    }

    /// A module that might not end has its `run` renamed, so that an engine that runs modules only validates it.
    fn ask_safely(&mut self, inputs: &[Input<'_>], patience: Patience, answers: &mut Vec<Answer>) -> Asked<()> {
        if !self.engine.runs() {
            return self.ask_some(inputs, patience, answers);
        }
        let renamed = |input: &Input<'_>| {
            with_run_renamed(input.bytes).filter(|_| Runnable::of(input.bytes, input.features()).is_none())
        };
        let renamed: Vec<Option<Vec<u8>>> = inputs.iter().map(renamed).collect();
        let safe = inputs.iter().zip(&renamed);
        let safe = safe.map(|(input, renamed)| Input { bytes: renamed.as_deref().unwrap_or(input.bytes), ..*input });
        self.ask_some(&safe.collect::<Vec<_>>(), patience, answers)
    }

    /// The engine's bare answers, for modules that are known to end.
    pub fn ask_as_given(&mut self, inputs: &[Input<'_>]) -> Asked<Vec<Answer>> {
        let mut answers = Vec::with_capacity(inputs.len());
        while answers.len() < inputs.len() {
            self.ask_some(&inputs[answers.len()..], Patience::Confirming, &mut answers)?;
        }
        Ok(answers)
    }

    fn ask_some(&mut self, inputs: &[Input<'_>], patience: Patience, answers: &mut Vec<Answer>) -> Asked<()> {
        self.adapter.ask_some(inputs, patience, &self.interrupt, answers).map_err(|no_answer| match no_answer {
            NoAnswer::Broken(reason) => {
                NoAnswer::Broken(format!("the oracle {} has stopped working: {reason}", self.engine.name))
            }
            out_of_time => out_of_time,
        })
    }
}
