//! Puts modules to running engines, each under features that it and we share.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::execution::{Call, References};
use super::history::History;
use super::in_house::JUST_OVER;
use super::{Adapter, Answer, Engine, Execution, InHouse, Incident, Input, Support, VALID, Validation, Verdict};
use crate::case::Case;
use crate::format::{Dialect, Format};
use crate::generate::run::{Runnable, with_run_renamed};
use crate::interrupt::Interrupt;
use crate::wasm::rule::Rule;
use crate::wasm::{Limits, Validator};

/// `(module (func (result i32) i64.const 0))`
pub(crate) const INVALID: &[u8] =
    b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x03\x02\x01\0\x0a\x06\x01\x04\0\x42\0\x0b";

/// Asked briefly, an engine has this long for a module, and ten times what it takes for a harmless one.
const PATIENCE: Duration = Duration::from_millis(150);

/// One oracle's verdict, beside ours under the same features.
#[derive(Clone, Debug)]
pub(crate) struct Comparison {
    /// The case's own, unless the engine cannot be switched to it.
    pub dialect: Dialect,
    pub ours: Validation,
    pub verdict: Verdict,
    /// What the engine said, where that is no evidence, and the verdict is therefore an abstention.
    pub disregarded: Option<Verdict>,
    pub incident: Option<Box<Incident>>,
    /// If the engine ran the module to a wrong outcome, or crashed in running it.
    pub execution: Option<Box<Execution>>,
    /// The module without its dead code, if the engine goes wrong on that alone.
    pub twin: Option<Box<(Case, Comparison)>>,
    /// Whether the two differ, or the oracle crashed or hung.
    pub diverges: bool,
}

impl Comparison {
    /// The cause of a divergence, in a format whose verdicts name it.
    pub fn named_cause(&self) -> Option<String> {
        let has_verdict = matches!(self.verdict, Verdict::Accept | Verdict::Reject(_));
        has_verdict.then(|| self.ours.named_cause(self.dialect, self.verdict.message()))?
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

    /// Why its verdict would say nothing, given ours under the case's features and under its own.
    fn reason_to_abstain(&self, asked: &Validation, own: &Validation) -> Option<String> {
        let error = own.wasm_error()?;
        let is_probed = matches!(self.support, Support::Probed(_));
        if let Some(feature) = error.missing_feature() {
            // One that is switched off or declared absent must be refused, which is worth testing.
            let only_engine_lacks_it = asked.wasm_error().is_none_or(|error| error.missing_feature() != Some(feature));
            let is_declared = matches!(self.support, Support::Declared(_));
            return (is_probed || (only_engine_lacks_it && !is_declared)).then(|| format!("lacks {feature}"));
        }
        match error.broken_rule() {
            Rule::Limit => Some(JUST_OVER.to_owned()),
            Rule::Reserved | Rule::Component if !matches!(self.support, Support::Switchable(_)) => {
                Some("uses a proposal that the in-house validator lacks".to_owned())
            }
            _ => None,
        }
    }

    pub(crate) fn format(&self) -> Format {
        if let Support::Whole(format) = self.support { format } else { Format::Wasm }
    }
}

/// Comparisons that lack only the engine's answers.
pub(crate) struct Prepared {
    comparisons: Vec<Comparison>,
    /// For each question: its place, whether the answer is evidence, and why either answer may be right.
    due: Vec<(usize, bool, Option<&'static str>)>,
}

impl Prepared {
    fn questions<'a>(&self, cases: &[(Input<'a>, &Validation)]) -> Vec<Input<'a>> {
        self.due.iter().map(|&(nth, ..)| Input { dialect: self.comparisons[nth].dialect, ..cases[nth].0 }).collect()
    }
}

/// A running engine, and the in-house validators to compare it with.
pub(crate) struct Runner {
    pub engine: Engine,
    pub in_house: InHouse,
    /// Ends the wait for an answer.
    pub interrupt: Interrupt,
    /// Whether it is asked even where its verdict is no evidence.
    pub asks_always: bool,
    /// Whether a result or a trap is held against the twin and the references. If not, it counts as an accept.
    pub checks_outcomes: bool,
    references: References,
    adapter: Box<dyn Adapter>,
    history: History,
    /// What it did on a harmless module, once it fails on that too.
    breakdown: Option<String>,
}

impl Runner {
    pub fn start(engine: &Engine, interrupt: &Interrupt) -> Result<Runner> {
        Ok(Runner {
            adapter: (engine.start)().with_context(|| format!("cannot start the oracle {}", engine.name))?,
            engine: engine.clone(),
            in_house: InHouse::default(),
            interrupt: interrupt.clone(),
            asks_always: false,
            checks_outcomes: true,
            references: References::default(),
            history: History::default(),
            breakdown: None,
        })
    }

    /// Replaces the running engine by a fresh one.
    pub fn restart(&mut self) -> Result<()> {
        let Runner { adapter, history, .. } = Runner::start(&self.engine, &self.interrupt)?;
        (self.adapter, self.history) = (adapter, history);
        Ok(())
    }

    /// The modules that the engine was given before `module`, as far back as they are kept.
    pub fn history_before(&self, module: &[u8]) -> Vec<Case> {
        self.history.before(module)
    }

    /// Fails if the engine has stopped working, as when its program is gone. It then abstains on everything.
    pub fn check(&self) -> Result<()> {
        if let Some(failure) = &self.references.failure {
            bail!("a reference of the oracle {} cannot start: {failure}", self.engine.name);
        }
        let Some(breakdown) = &self.breakdown else { return Ok(()) };
        bail!("the oracle {} has stopped working: given a harmless module, it {breakdown}", self.engine.name)
    }

    /// A comparison for each input, given our verdict on it.
    pub fn compare_all(&mut self, cases: &[(Input<'_>, &Validation)]) -> Vec<Comparison> {
        let prepared = self.prepare(cases);
        self.complete(cases, prepared)
    }

    /// Lets the engine begin on prepared cases, if it can, and returns whether it has.
    pub fn announce(&mut self, cases: &[(Input<'_>, &Validation)], prepared: &Prepared) -> bool {
        !self.engine.runs() && self.breakdown.is_none() && self.adapter.announce(&prepared.questions(cases))
    }

    pub fn prepare(&mut self, cases: &[(Input<'_>, &Validation)]) -> Prepared {
        let (mut comparisons, mut due) = (Vec::with_capacity(cases.len()), Vec::with_capacity(cases.len()));
        for (nth, &(input, validation)) in cases.iter().enumerate() {
            let dialect = self.engine.dialect_for(input.dialect);
            let own = Input { dialect: dialect.unwrap_or(input.dialect), ..input };
            let ours = if own.dialect == input.dialect { validation.clone() } else { self.in_house.validate(own) };
            let (ours, ambiguity) = self.in_house.across_editions(own, ours);
            let reason = match dialect {
                Some(_) => self.engine.reason_to_abstain(validation, &ours),
                None => Some("judges another format".to_owned()),
            };
            if reason.is_none() || (self.asks_always && dialect.is_some()) {
                due.push((nth, reason.is_none(), ambiguity));
            }
            let verdict = Verdict::Abstain(reason.unwrap_or_default());
            comparisons.push(Comparison {
                dialect: own.dialect,
                ours,
                verdict,
                disregarded: None,
                incident: None,
                execution: None,
                twin: None,
                diverges: false,
            });
        }
        Prepared { comparisons, due }
    }

    pub fn complete(&mut self, cases: &[(Input<'_>, &Validation)], prepared: Prepared) -> Vec<Comparison> {
        let inputs = prepared.questions(cases);
        let Prepared { mut comparisons, due } = prepared;
        let answers = self.ask(&inputs).into_iter().zip(inputs);
        let mut calls = Vec::new();
        for ((nth, is_evidence, ambiguity), (Answer { verdict, incident }, input)) in due.into_iter().zip(answers) {
            let comparison = &mut comparisons[nth];
            comparison.incident = incident;
            let verdict = match verdict {
                Verdict::Accept | Verdict::Result(_) | Verdict::Trap(_) | Verdict::Crash(_) if is_evidence => {
                    let checks = self.engine.runs() && self.checks_outcomes;
                    match (checks.then(|| Runnable::of(input.bytes, input.features())).flatten(), verdict) {
                        (Some(_), Verdict::Accept) => Verdict::Abstain("it did not run a runnable module".to_owned()),
                        (runnable, verdict) => {
                            calls.extend(runnable.map(|runnable| (nth, input, runnable, verdict.clone())));
                            if verdict.is_outcome() { Verdict::Accept } else { verdict }
                        }
                    }
                }
                verdict => verdict,
            };
            // No edition allows a crash.
            let ambiguity = match (&verdict, &comparison.ours) {
                (Verdict::Reject(_), Validation::Valid) => self.in_house.dispute(input),
                (Verdict::Accept | Verdict::Reject(_), _) => ambiguity,
                _ => None,
            };
            if let (true, Some(reason)) = (is_evidence, ambiguity) {
                (comparison.verdict, comparison.disregarded) = (Verdict::Abstain(reason.to_owned()), Some(verdict));
            } else if is_evidence {
                comparison.diverges = differs(&comparison.ours, &verdict);
                comparison.verdict = verdict;
            } else {
                comparison.disregarded = Some(verdict);
            }
        }
        self.check_outcomes(calls, &mut comparisons);
        comparisons
    }

    /// Each of `calls` has the place of its comparison, and what the engine said.
    fn check_outcomes(
        &mut self,
        mut calls: Vec<(usize, Input<'_>, Runnable, Verdict)>,
        comparisons: &mut [Comparison],
    ) {
        // A crash that needs no call is the compiler's.
        calls.retain(|(_, input, _, said)| {
            let uncalled = said.is_failure().then(|| with_run_renamed(input.bytes)).flatten();
            uncalled.is_none_or(|bytes| self.ask(&[Input { bytes: &bytes, ..*input }])[0].verdict == Verdict::Accept)
        });
        if calls.is_empty() {
            return;
        }
        let twins =
            calls.iter().map(|(_, input, runnable, _)| Some(Input { bytes: runnable.twin.as_ref()?, ..*input }));
        let twins: Vec<Option<Input<'_>>> = twins.collect();
        let mut answers = self.ask_as_given(&Vec::from_iter(twins.iter().copied().flatten())).into_iter();
        let asked = calls.iter().zip(twins).map(|((_, input, _, said), twin)| Call {
            simplest: twin.unwrap_or(*input),
            said,
            said_of_twin: twin.and_then(|_| answers.next()).map(|answer| answer.verdict),
        });
        let asked: Vec<Call<'_>> = asked.collect();
        let executions = self.references.consult(&self.engine, &asked, &self.interrupt);
        for (((nth, ..), call), execution) in calls.iter().zip(&asked).zip(executions) {
            let comparison = &mut comparisons[*nth];
            if execution.speaks_against(call.said) {
                (comparison.verdict, comparison.diverges) = (call.said.clone(), true);
                comparison.execution = Some(execution.into());
            } else if call.said_of_twin.as_ref().is_some_and(|said| execution.speaks_against(said)) {
                let of_twin = self.compare(call.simplest);
                comparison.twin = of_twin.diverges.then(|| Box::new((call.simplest.to_case(), of_twin)));
            }
        }
    }

    pub fn compare(&mut self, input: Input<'_>) -> Comparison {
        let ours = self.in_house.validate(input);
        self.compare_all(&[(input, &ours)]).remove(0)
    }

    /// For a module that is expected to hang the engine. It counts as a timeout long before that has passed.
    pub fn compare_briefly(&mut self, input: Input<'_>) -> Comparison {
        // The first answer may have to wait for a new process.
        let harmless = [Input { bytes: VALID, ..input }];
        self.ask(&harmless);
        let started = Instant::now();
        self.ask(&harmless);
        self.compare_within(input, PATIENCE + 10 * started.elapsed())
    }

    /// With a shorter timeout.
    pub fn compare_within(&mut self, input: Input<'_>, patience: Duration) -> Comparison {
        let brief = self.interrupt.within(patience);
        let whole = std::mem::replace(&mut self.interrupt, brief);
        let comparison = self.compare(input);
        self.interrupt = whole;
        let was_cut = matches!(comparison.incident.as_deref(), Some(Incident::Interrupted | Incident::Overdue));
        if was_cut && !self.interrupt.is_due() {
            return Comparison { verdict: Verdict::Timeout, incident: None, diverges: true, ..comparison };
        }
        comparison
    }

    pub fn compare_each<'a>(&mut self, cases: impl IntoIterator<Item = &'a Case>) -> Vec<Comparison> {
        let inputs: Vec<Input<'_>> = cases.into_iter().map(Input::of).collect();
        let ours: Vec<Validation> = inputs.iter().map(|&input| self.in_house.validate(input)).collect();
        self.compare_all(&inputs.into_iter().zip(&ours).collect::<Vec<_>>())
    }

    /// The engine's bare answers, with no regard for features.
    ///
    /// A module that might not end has its `run` renamed, so that an engine that runs modules only validates it.
    pub fn ask(&mut self, inputs: &[Input<'_>]) -> Vec<Answer> {
        if !self.engine.runs() {
            return self.ask_as_given(inputs);
        }
        let renamed = |input: &Input<'_>| {
            with_run_renamed(input.bytes).filter(|_| Runnable::of(input.bytes, input.features()).is_none())
        };
        let renamed: Vec<Option<Vec<u8>>> = inputs.iter().map(renamed).collect();
        let safe = inputs
            .iter()
            .zip(&renamed)
            .map(|(input, it)| Input { bytes: it.as_deref().unwrap_or(input.bytes), ..*input });
        self.ask_as_given(&safe.collect::<Vec<_>>())
    }

    /// For modules that are known to end. A failure is the module's only if the engine still works.
    pub fn ask_as_given(&mut self, inputs: &[Input<'_>]) -> Vec<Answer> {
        let has_failed =
            |answer: &Answer| answer.verdict.is_failure() || answer.incident.as_deref() == Some(&Incident::CannotStart);
        if self.breakdown.is_none() {
            self.history.extend(inputs);
            let answers = self.adapter.ask(inputs, &self.interrupt);
            if !self.engine.is_fast && answers.iter().any(has_failed) {
                let (bytes, dialect) = self.engine.format().harmless_module();
                let again = self.adapter.ask(&[Input { bytes, dialect }], &self.interrupt).remove(0);
                self.breakdown = has_failed(&again).then(|| again.verdict.describe());
            }
            if self.breakdown.is_none() {
                return answers;
            }
        }
        vec![Verdict::Abstain("it has stopped working".to_owned()).into(); inputs.len()]
    }
}

fn differs(ours: &Validation, verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Accept | Verdict::Result(_) | Verdict::Trap(_) => ours.validity() == Some(false),
        Verdict::Reject(message) => ours.differs_from_refusal(message),
        Verdict::Abstain(_) => false,
        Verdict::Crash(_) | Verdict::Timeout => true,
    }
}

/// The in-house validators and some running engines.
pub(crate) struct Differential {
    pub in_house: InHouse,
    pub runners: Vec<Runner>,
}

impl Differential {
    pub fn start(engines: &[Engine], interrupt: &Interrupt) -> Result<Differential> {
        let runners = engines.iter().map(|engine| Runner::start(engine, interrupt)).collect::<Result<_>>()?;
        Ok(Differential { in_house: InHouse::default(), runners })
    }

    /// Replaces the limits of the in-house Wasm validator.
    pub fn set_limits(&mut self, limits: &Limits) {
        for in_house in self.runners.iter_mut().map(|runner| &mut runner.in_house).chain([&mut self.in_house]) {
            in_house.validator = Validator::default().with_limits(limits.clone());
        }
    }

    /// Fails if an engine has stopped working.
    pub fn check(&self) -> Result<()> {
        self.runners.iter().try_for_each(Runner::check)
    }

    /// Our verdict, and each engine's beside it.
    pub fn compare(&mut self, input: Input<'_>) -> (Validation, Vec<Comparison>) {
        let ours = self.in_house.validate(input);
        let comparisons = self.runners.iter_mut().flat_map(|runner| runner.compare_all(&[(input, &ours)])).collect();
        (ours, comparisons)
    }
}
