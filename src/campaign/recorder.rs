//! Asks every engine about a reduced module, and decides what the case may assert.

use std::sync::OnceLock;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::engine_thread::EngineThread;
use crate::case::Case;
use crate::corpus::{Assertion, Header, Record, RecordedVerdict, Status, diff};
use crate::engines::Registry;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, InHouse, Input, OUR_NAME, Patience, Runner, Validation, Verdict, VerdictKind};
use crate::triage::{Finding, Signature, StoredCase};

/// How long a case waits for the other engines.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
/// The engine whose agreement makes our verdict a case's expectation. There is no majority vote: on some modules
/// all three browsers are wrong together.
const PEER: &str = "wasmparser";

/// What an engine says of a finding's module.
pub(super) type Opinion = (Engine, Comparison);

/// Makes cases of findings.
pub(crate) struct Recorder {
    engines: Vec<Engine>,
    /// If given, every engine in it that can start is asked too.
    others: Option<Registry>,
    interrupt: Interrupt,
    /// The engines that are asked about a verdict, and about an outcome.
    threads: [OnceLock<Vec<EngineThread>>; 2],
}

impl Recorder {
    pub fn new(engines: &[Engine], others: Option<&Registry>, interrupt: &Interrupt) -> Recorder {
        Recorder {
            engines: engines.to_vec(),
            others: others.cloned(),
            interrupt: interrupt.clone(),
            threads: Default::default(),
        }
    }

    /// Has each other engine begin on the finding's module. No answer comes from one that cannot judge it.
    pub(super) fn ask(&self, finding: &Finding) -> Vec<Receiver<Opinion>> {
        let is_diverging = |name: &str| finding.diverging.as_ref().is_some_and(|(diverging, _)| diverging.name == name);
        let is_run = finding.diverging.as_ref().is_some_and(|(_, comparison)| comparison.verdict.is_outcome());
        let threads = self.threads[usize::from(is_run)].get_or_init(|| self.start(is_run));
        let others = threads.iter().filter(|thread| !is_diverging(&thread.name));
        others.map(|thread| thread.ask(&finding.case)).collect()
    }

    /// The case with the verdict of every engine that answers before the interrupt is due.
    pub fn record(&self, finding: &Finding) -> Record {
        let patience = self.interrupt.within(PATIENCE);
        record(finding, self.ask(finding).iter().filter_map(|answer| patience.receive(answer)).collect())
    }

    fn start(&self, is_run: bool) -> Vec<EngineThread> {
        let own = self.engines.iter().filter(|engine| engine.name != PEER).cloned();
        let mut threads: Vec<_> =
            own.map(|engine| EngineThread::new(&engine.name.clone(), &self.interrupt, || Some(engine))).collect();
        let Some(registry) = &self.others else { return threads };
        for name in if is_run { registry.second_opinions() } else { registry.known_names() } {
            if name != PEER && self.engines.iter().all(|engine| engine.name != name) {
                let (registry, owned) = (registry.clone(), name.to_owned());
                threads.push(EngineThread::new(name, &self.interrupt, move || registry.second_opinion(&owned)));
            }
        }
        threads
    }
}

/// A case as triage needs it. None if it covers nothing: a fault that was fixed, and is back, is new.
pub(crate) fn stored_case(record: &Record) -> Option<StoredCase> {
    let oracle = Signature::parse(&record.signature).filter(|_| record.status != Status::Fixed)?.oracle;
    Some(StoredCase {
        case: record.case(),
        signature: record.signature.clone(),
        oracle: oracle.to_owned(),
        family: record.family.clone().unwrap_or_else(|| oracle.to_owned()),
        verdict: VerdictKind::named(record.diverges.get(oracle)?)?,
        cover: record.covers.clone(),
    })
}

/// An `open` case that asserts our verdict. `backed` is wasmparser's view, for when there is no other.
pub(crate) fn base_record(case: &Case, ours: &Validation, backed: Option<bool>) -> Record {
    let message = match ours {
        Validation::Wasm(error) => error.broken_rule().suite_message(),
        other => other.rule().unwrap_or_default(),
    };
    let assertion = match ours.class() {
        _ if case.known_valid.or(ours.validity()).or(backed) == Some(true) => Assertion::Valid,
        "malformed" => Assertion::Malformed(message.to_owned()),
        _ => Assertion::Invalid(message.to_owned()),
    };
    Record::open(case, assertion, ours.rule())
}

pub(super) fn stderr_of(comparison: &Comparison) -> Option<String> {
    Some(comparison.report.as_ref()?.stderr.clone()).filter(|stderr| !stderr.trim().is_empty())
}

fn ask_peer(case: &Case) -> Option<Opinion> {
    let engine = Registry::default().resolve(&[PEER.to_owned()]).ok()?.pop()?;
    engine.dialect_for(case.dialect)?;
    let comparison =
        Runner::start(&engine, &Interrupt::default()).ok()?.compare(Input::of(case), Patience::Once).ok()?;
    Some((engine, comparison))
}

/// The case with the verdicts of the in-house validator, of the diverging engine, of wasmparser and of `comparisons`.
pub(super) fn record(finding: &Finding, mut comparisons: Vec<Opinion>) -> Record {
    let (case, diverging) = (&finding.case, finding.diverging.as_ref());
    comparisons.extend(diverging.cloned());
    if diverging.is_none_or(|(engine, _)| engine.name != PEER) {
        comparisons.extend(ask_peer(case));
    }
    let backed =
        comparisons.iter().find(|(engine, _)| engine.name == PEER).and_then(|(_, comparison)| {
            match comparison.verdict {
                Verdict::Accept => Some(true),
                Verdict::Reject(_) => Some(false),
                _ => None,
            }
        });
    let ours = InHouse::verdict_on(case).for_case(Input::of(case));
    let mut record = base_record(case, &ours, backed);
    let is_valid = Some(record.assertion == Assertion::Valid);
    let wrong = diverging.filter(|(_, comparison)| comparison.verdict.is_outcome());
    let expected = diverging.and_then(|(_, comparison)| comparison.expected.as_deref());
    let is_given_elsewhere = |outcome: &Verdict| {
        let mut others =
            comparisons.iter().filter(|(other, _)| wrong.is_some_and(|(engine, _)| engine.family != other.family));
        others.any(|(_, other)| other.verdict.is_same_outcome(outcome))
    };
    let is_seconded = finding.contradicts_itself || expected.is_some_and(is_given_elsewhere);
    // If the engines agree against us, it is the interpreter that the case lists.
    let theirs = wrong.map(|(_, it)| &it.verdict).filter(|said| !is_seconded && is_given_elsewhere(said));
    let outcome = theirs.or(expected).cloned();
    record.outcome.clone_from(&outcome);
    let mut note = |name: &str, version: &str, verdict: &Verdict, differs: bool| {
        let is_wrong = match verdict {
            Verdict::Abstain(_) => differs,
            _ if verdict.is_outcome() => outcome.as_ref().is_some_and(|outcome| !outcome.is_same_outcome(verdict)),
            _ => differs || verdict.word() != record.assertion.verdict(),
        };
        if is_wrong {
            record.header.diverges.insert(name.to_owned(), verdict.word().to_owned());
        }
        record.header.oracles.insert(name.to_owned(), RecordedVerdict::new(version, verdict));
    };
    note(OUR_NAME, env!("CARGO_PKG_VERSION"), expected.unwrap_or(&ours.verdict()), false);
    for (engine, comparison) in comparisons {
        if comparison.ours.validity() == ours.validity() {
            note(
                &engine.name,
                &engine.version,
                &comparison.verdict,
                comparison.diverges && ours.validity() == is_valid,
            );
        } else {
            note(&engine.name, &engine.version, &Verdict::Abstain("cannot be set to these features".to_owned()), false);
        }
    }

    let is_backed =
        (wrong.is_none() || is_seconded) && ours.validity() == is_valid && case.known_valid.or(backed) == is_valid;
    record.header = Header {
        status: if is_backed { Status::Confirmed } else { Status::Open },
        signature: finding.signature.clone(),
        severity: Some(finding.severity),
        summary: Some(finding.summary.clone()),
        nearest: finding
            .nearest
            .iter()
            .map(|it| diff([&case.bytes, it]))
            .filter(|diff| !diff.is_empty())
            .min_by_key(|diff| diff.lines().count()),
        covers: finding.cover.clone(),
        family: diverging.filter(|(engine, _)| engine.family != engine.name).map(|(engine, _)| engine.family.clone()),
        stderr: diverging.and_then(|(_, comparison)| stderr_of(comparison)),
        ..record.header
    };
    record
}
