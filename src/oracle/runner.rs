//! Puts modules to a running engine, under features that it and we share, and compares its verdicts with ours.

use std::iter::zip;

use anyhow::{Context, Result};

use super::{
    Adapter, Answer, Asked, CrashReport, Engine, Expected, Hosting, InHouse, Input, NoAnswer, Patience, Support,
    Validation, Verdict,
};

use crate::format::{Dialect, Format};
use crate::generate::run::with_run_renamed;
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
    /// If the engine was to run the module, the result or the trap that it must give.
    pub expected: Option<Box<Verdict>>,
    /// Whether the two differ, or the oracle crashed or hung.
    pub diverges: bool,
}

impl Comparison {
    /// A wrong verdict that is known from elsewhere than an answer.
    pub fn wrong(dialect: Dialect, ours: Validation, verdict: Verdict) -> Comparison {
        let (disregarded, report, first_failure, expected) = Default::default();
        Comparison { dialect, ours, verdict, disregarded, report, first_failure, expected, diverges: true }
    }

    /// The cause of a divergence, in a format whose verdicts name it.
    pub fn named_cause(&self) -> Option<String> {
        let has_verdict = matches!(self.verdict, Verdict::Accept | Verdict::Reject(_));
        has_verdict.then(|| self.ours.named_cause(self.dialect, self.verdict.message()))?
    }

    /// What `run` returned, and what it should have. None stands for a trap.
    pub fn results(&self) -> Option<[Option<i64>; 2]> {
        Some([&self.verdict, self.expected.as_ref()?].map(|it| it.message().parse().ok()))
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

    adapter: Box<dyn Adapter>,
}

impl Runner {
    pub fn start(engine: &Engine, interrupt: &Interrupt) -> Result<Runner> {
        Ok(Runner {
            adapter: (engine.start)().with_context(|| format!("cannot start the oracle {}", engine.name))?,
            engine: engine.clone(),
            in_house: InHouse::default(),
            interrupt: interrupt.clone(),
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
        let decided =
            |&input: &Input<'_>| self.engine.runs().then(|| Expected::of(input, &mut self.in_house.validator)?.ok())?;
        let (expected, mut answers): (Vec<_>, _) =
            (inputs.iter().map(decided).collect(), Vec::with_capacity(cases.len()));
        // A module without one sure outcome has its `run` renamed, so that it is only validated.
        let is_unsafe = |expected: &Option<Expected>| self.engine.runs() && expected.is_none();
        let renamed: Vec<_> =
            zip(&inputs, &expected).map(|(input, it)| is_unsafe(it).then(|| with_run_renamed(input.bytes))?).collect();
        let safe = zip(&inputs, &renamed)
            .map(|(input, renamed)| Input { bytes: renamed.as_deref().unwrap_or(input.bytes), ..*input });
        let outcome = self.adapter.ask_some(&safe.collect::<Vec<_>>(), patience, &self.interrupt, &mut answers);
        for (((&(asked, ours), input), answer), expected) in cases.iter().zip(inputs).zip(answers).zip(expected) {
            let own = if input.dialect == asked.dialect { ours.clone() } else { self.in_house.validate(input) };
            comparisons.push(self.comparison(input, ours, own, answer, expected));
        }
        outcome.map_err(|it| self.with_name(it))
    }

    /// `asked` is our verdict under the case's features, and `own` that under the engine's.
    fn comparison(
        &mut self,
        input: Input<'_>,
        asked: &Validation,
        own: Validation,
        answer: Answer,
        expected: Option<Expected>,
    ) -> Comparison {
        let Answer { verdict, report, first_failure } = answer;
        let said = match &expected {
            Some(expected) => expected.read(verdict),
            None if verdict.is_outcome() => Verdict::Accept,
            None => verdict,
        };
        let expected = expected.map(|expected| Box::new(expected.outcome));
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
            said @ (Verdict::Result(_) | Verdict::Trap(_)) => {
                expected.as_ref().is_some_and(|it| !it.is_same_outcome(said))
            }
            other => other.is_failure(),
        };
        let dialect = input.dialect;
        Comparison { dialect, ours, verdict, disregarded, report, first_failure, expected, diverges }
    }

    /// The engine's bare answers, for modules that are known to end.
    pub fn ask_as_given(&mut self, inputs: &[Input<'_>]) -> Asked<Vec<Answer>> {
        self.adapter.ask(inputs, Patience::Confirming, &self.interrupt).map_err(|it| self.with_name(it))
    }

    fn with_name(&self, no_answer: NoAnswer) -> NoAnswer {
        match no_answer {
            NoAnswer::Broken(reason) => {
                NoAnswer::Broken(format!("the oracle {} has stopped working: {reason}", self.engine.name))
            }
            out_of_time => out_of_time,
        }
    }
}
