//! Asks every engine about a reduced module, and decides what the case may assert.

use std::collections::BTreeMap;

use std::sync::OnceLock;

use super::engine_thread::EngineThread;
use crate::case::Case;
use crate::corpus::{Assertion, Record, RecordedVerdict, Status};
use crate::engines::Registry;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, InHouse, Input, OUR_NAME, Validation, Verdict};
use crate::triage::{Finding, StoredCase};

/// The engine whose agreement makes our verdict a case's expectation. There is no majority vote: on some modules
/// all three browsers are wrong together.
const BACKER: &str = "wasmparser";

/// Makes cases of findings.
pub(crate) struct Recorder {
    engines: Vec<Engine>,
    /// If given, every engine in it that can start is asked too.
    others: Option<Registry>,
    interrupt: Interrupt,
    threads: OnceLock<Vec<EngineThread>>,
}

impl Recorder {
    pub fn new(engines: &[Engine], others: Option<&Registry>, interrupt: &Interrupt) -> Recorder {
        Recorder {
            engines: engines.to_vec(),
            others: others.cloned(),
            interrupt: interrupt.clone(),
            threads: OnceLock::new(),
        }
    }

    pub fn record(&self, finding: &Finding) -> Record {
        let threads = self.threads.get_or_init(|| {
            let others = match &self.others {
                Some(registry) => registry.inventory().into_iter().filter_map(|(_, engine)| engine.ok()).collect(),
                None => Registry::default().resolve(&[BACKER.to_owned()]).unwrap_or_default(),
            };
            let is_new = |other: &Engine| self.engines.iter().all(|engine| engine.name != other.name);
            let engines = self.engines.iter().cloned().chain(others.into_iter().filter(is_new));
            engines.map(|engine| EngineThread::new(engine, self.interrupt.clone())).collect()
        });
        record(finding, threads)
    }
}

/// The cases whose causes are known. A fault that was fixed, and is back, is new.
pub(crate) fn stored_cases(records: impl IntoIterator<Item = Record>) -> Vec<StoredCase> {
    let stored = |record: Record| {
        let oracle = record.signature.split('/').next()?;
        (record.status != Status::Fixed && record.diverges.contains_key(oracle)).then(|| StoredCase {
            case: Case { bytes: record.module.clone(), dialect: record.dialect, known_valid: None },
            signature: record.signature.clone(),
            family: record.family.clone().unwrap_or_else(|| oracle.to_owned()),
            message: record.oracles.get(oracle).map(|said| said.message.clone()).unwrap_or_default(),
            severity: record.severity,
        })
    };
    records.into_iter().filter_map(stored).collect()
}

fn record(finding: &Finding, threads: &[EngineThread]) -> Record {
    let (case, culprit) = (&finding.case, finding.culprit.as_ref().map(|(engine, comparison)| (engine, comparison)));
    let ours = InHouse::default().validate(Input::of(case));
    let comparisons = ask_all(case, culprit, threads);
    let backer = comparisons.iter().find(|(engine, _)| engine.name == BACKER).and_then(|(_, comparison)| {
        match comparison.verdict {
            Verdict::Accept => Some(true),
            Verdict::Reject(_) => Some(false),
            _ => None,
        }
    });
    let is_valid = case.known_valid.or(ours.validity()).or(backer).unwrap_or_default();
    let is_backed = ours.validity() == Some(is_valid) && case.known_valid.or(backer) == Some(is_valid);
    let message = match &ours {
        Validation::Wasm(error) => error.broken_rule().suite_message(),
        other => other.rule().unwrap_or_default(),
    };
    let assertion = match ours.class() {
        _ if is_valid => Assertion::Valid,
        "malformed" => Assertion::Malformed(message.to_owned()),
        _ => Assertion::Invalid(message.to_owned()),
    };
    let (mut diverges, mut oracles) = (BTreeMap::new(), BTreeMap::new());
    let mut note = |name: &str, version: &str, verdict: &Verdict, differs: bool| {
        if differs || (verdict.word() != assertion.verdict() && !matches!(verdict, Verdict::Abstain(_))) {
            diverges.insert(name.to_owned(), verdict.word().to_owned());
        }
        let said = RecordedVerdict {
            version: version.to_owned(),
            verdict: verdict.word().to_owned(),
            message: verdict.message().to_owned(),
        };
        oracles.insert(name.to_owned(), said);
    };
    note(OUR_NAME, env!("CARGO_PKG_VERSION"), &ours.verdict(), false);
    for (engine, comparison) in comparisons {
        if comparison.ours.validity() == ours.validity() {
            note(
                &engine.name,
                &engine.version,
                &comparison.verdict,
                comparison.diverges && ours.validity() == Some(is_valid),
            );
        } else {
            note(&engine.name, &engine.version, &Verdict::Abstain("cannot be set to these features".to_owned()), false);
        }
    }
    Record {
        module: case.bytes.clone(),
        dialect: case.dialect,
        assertion,
        status: if is_backed { Status::Confirmed } else { Status::Open },
        signature: finding.signature.clone(),
        severity: Some(finding.severity),
        summary: Some(finding.summary.clone()),
        family: culprit.filter(|(engine, _)| engine.family != engine.name).map(|(engine, _)| engine.family.clone()),
        stderr: None,
        diverges,
        oracles,
        rule: ours.rule().map(str::to_owned),
        generator: None,
        seed: None,
        note: None,
    }
}

fn ask_all<'a>(
    case: &Case,
    culprit: Option<(&'a Engine, &Comparison)>,
    threads: &'a [EngineThread],
) -> Vec<(&'a Engine, Comparison)> {
    let is_culprit = |engine: &Engine| culprit.is_some_and(|(culprit, _)| culprit.name == engine.name);
    let others = threads
        .iter()
        .filter(|thread| thread.engine.dialect_for(case.dialect).is_some() && !is_culprit(&thread.engine));
    // All are asked before any is waited for.
    let asked: Vec<_> = others.map(|thread| (&thread.engine, thread.ask(case))).collect();
    let answers = asked.into_iter().filter_map(|(engine, answer)| Some((engine, answer.recv().ok()?)));
    answers.chain(culprit.map(|(engine, comparison)| (engine, comparison.clone()))).collect()
}
