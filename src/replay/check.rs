//! Holds each verdict against what one file asserts and excuses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Error, ensure};

use super::interpreted;
use super::migration::{editions_differ, is_of_first_release, migrate};
use super::outcome::{Failure, FileOutcome, Tally};
use super::proposals::COMPONENTS;
use crate::corpus::header::Header;
use crate::corpus::input::read_text;
use crate::corpus::script::{AssertedModule, Script};
use crate::corpus::{Assertion, RecordedVerdict, Status};
use crate::engines::{CANNOT_LOAD, PAST_MEMORY_CAP};
use crate::format::Dialect;
use crate::oracle::{Comparison, Engine, OUR_NAME, Validation, Verdict};
use crate::triage::{Signature, Wording};
use crate::wasm::Features;
use crate::wasm::rule::Rule;

/// One file, while its verdicts come in.
pub(super) struct FileCheck {
    pub outcome: FileOutcome,
    pub dialect: Dialect,
    is_of_first_release: bool,
    /// Its `diverges` has the divergences that are excused.
    header: Header,
    /// How many of the modules each listed oracle got right, and what it said of the first.
    agreed: BTreeMap<String, (usize, RecordedVerdict)>,
}

impl FileCheck {
    fn new(path: PathBuf) -> FileCheck {
        FileCheck {
            outcome: FileOutcome::new(path),
            dialect: Dialect::Wasm(Features::default()),
            is_of_first_release: false,
            header: Header::default(),
            agreed: BTreeMap::new(),
        }
    }

    pub fn unusable(path: PathBuf, reason: &Error) -> FileCheck {
        let mut file = FileCheck::new(path);
        file.outcome.problem = Some(format!("{reason:#}"));
        file
    }

    /// An outdated case is checked as it will stand once it is migrated.
    pub fn load(path: PathBuf, features: Features) -> (FileCheck, Vec<AssertedModule>) {
        let read = read_text(&path).and_then(|text| Script::parse(&text)).and_then(|script| {
            let is_empty = script.modules.is_empty() && script.damage.is_empty();
            ensure!(script.header.is_none() || !is_empty, "the case has no module");
            Ok(script)
        });
        let mut script = match read {
            Ok(script) => script,
            Err(error) => return (FileCheck::unusable(path, &error), Vec::new()),
        };
        let mut file = FileCheck { is_of_first_release: is_of_first_release(&script), ..FileCheck::new(path) };
        file.outcome.migration = migrate(&mut script);
        file.outcome.outdated = file.outcome.migration.as_ref().map(|migration| migration.reason.clone());
        file.dialect = script.dialect(features);
        file.outcome.problem = (!script.damage.is_empty()).then(|| script.damage.join("\n"));
        file.outcome.skipped = script.skipped;
        file.outcome.calls = script.other_calls + script.modules.iter().filter(|it| it.outcome.is_some()).count();
        script.components.iter().for_each(|_| file.outcome.skip(COMPONENTS));
        file.outcome.status = script.header.as_ref().map(|header| header.status);
        file.header = script.header.take().unwrap_or_default();
        // A fixed case guards against the fault's return, whatever it still lists.
        if file.header.status == Status::Fixed {
            file.header.diverges.clear();
        }
        file.interpret(&script);
        (file, script.modules)
    }

    fn interpret(&mut self, script: &Script) {
        let Dialect::Wasm(features) = self.dialect else { return };
        let outcome = &mut self.outcome;
        (outcome.interpreted, outcome.failures) = interpreted::run(&script.commands, features);
        let (Some(_), [failure]) = (outcome.status, &outcome.failures[..]) else { return };
        if self.header.diverges.get(OUR_NAME).is_some_and(|listed| listed == failure.actual) {
            outcome.known.insert(OUR_NAME.to_owned());
        } else if (failure.expected, failure.actual) == ("trap", "exception") && script.other_calls == 0 {
            (outcome.is_exception, outcome.outdated) = (true, Some("it calls an uncaught exception a trap".to_owned()));
        } else {
            return;
        }
        outcome.failures.clear();
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.outcome.path.parent().map(Path::to_owned)
    }

    pub fn is_case(&self) -> bool {
        self.outcome.status.is_some()
    }

    pub fn check_ours(&mut self, module: &AssertedModule, validation: &Validation) {
        self.outcome.modules += 1;
        if self.outcome.known.contains(OUR_NAME) {
            return;
        }
        let said = (OUR_NAME, env!("CARGO_PKG_VERSION"), &validation.verdict());
        self.check(module, said, module.assertion.class(), validation.asserted_class());
    }

    pub fn check_oracle(
        &mut self,
        module: &AssertedModule,
        engine: &Engine,
        comparison: &Comparison,
        tally: &mut Tally,
    ) {
        let Comparison { verdict, ours, dialect, first_failure, .. } = comparison;
        if let Some(failure) = first_failure {
            let message = format!("it {}, and then answered in a fresh process", failure.describe());
            self.fail(module, &engine.name, module.assertion.verdict(), failure.word(), message);
        }
        let listed = self.header.diverges.get(&engine.name).map_or("", String::as_str);
        let is_right = module.outcome.as_ref().is_some_and(|expected| expected.is_same_outcome(verdict));
        if listed == verdict.word()
            && !is_right
            && let Some(message) = self.difference(&engine.name, comparison)
        {
            tally.judged += 1;
            self.outcome.changed.insert(engine.name.clone(), RecordedVerdict::new(&engine.version, verdict));
            return self.fail(module, &engine.name, verdict.word(), verdict.word(), message);
        }
        let assertion_holds = *dialect == self.dialect || ours.validity() == Some(module.assertion == Assertion::Valid);
        let is_of_editions = !verdict.is_failure() && editions_differ(&module.bytes, *dialect, ours);
        if is_of_editions || self.is_excused(&engine.name, comparison) {
            let reason = if let Verdict::Abstain(reason) = verdict { reason } else { "editions differ" };
            tally.excused += 1;
            tally.abstain(reason);
            if matches!(listed, "accept" | "reject") && (self.is_of_first_release || !is_of_editions) {
                self.outcome.false_alarms.insert(engine.name.clone());
                self.outcome.excuse = format!("its verdict is now an abstention ({reason})");
            }
            return;
        }
        match verdict {
            Verdict::Abstain(reason) => {
                // What it did answer may be no evidence, as just past a limit.
                tally.unexplained +=
                    usize::from(assertion_holds && is_within_features(ours) && comparison.disregarded.is_none());
                return tally.abstain(reason);
            }
            Verdict::Accept | Verdict::Reject(_) if !assertion_holds => {
                return tally.abstain("its features change the verdict");
            }
            Verdict::Result(_) | Verdict::Trap(_) if let Some(expected) = &module.outcome => {
                self.check_outcome(module, engine, verdict, expected);
            }
            // An oracle that made no call has not shown that its wrong outcome is gone.
            Verdict::Accept if matches!(listed, "result" | "trap") => {}
            _ => {
                self.check(module, (&engine.name, &engine.version, verdict), module.assertion.verdict(), verdict.word())
            }
        }
        tally.judged += 1;
    }

    /// Whether the refusal that the case records has since been declared a limit of the engine or of its host, or is
    /// one that the specification allows. Any other abstention may be the sign of a broken engine.
    fn is_excused(&self, oracle: &str, Comparison { verdict, disregarded, ours, .. }: &Comparison) -> bool {
        let (Verdict::Abstain(reason), Some(recorded)) = (verdict, self.header.oracles.get(oracle)) else {
            return false;
        };
        let is_allowed = disregarded.is_some() && ours.validity() == Some(true);
        recorded.verdict == "reject"
            && (is_allowed || reason == CANNOT_LOAD || (!reason.is_empty() && recorded.message.contains(reason)))
    }

    /// How a listed crash or wrong result differs from the one that the case records, if it does.
    fn difference(&self, oracle: &str, comparison: &Comparison) -> Option<String> {
        let said = &comparison.verdict;
        let signature = Signature::parse(&self.header.signature).filter(|signature| signature.oracle == oracle);
        let sites: Option<Vec<&str>> = signature.and_then(|signature| match &self.header.covers {
            Some(cover) => Some(cover.sites().collect()),
            None => signature.cause.strip_prefix("at:").map(|site| vec![site]),
        });
        let recorded = self.header.oracles.get(oracle).filter(|it| it.verdict == said.word() && !it.message.is_empty());
        let is_same = match (said, comparison.site(), sites) {
            (Verdict::Crash(_), Some(site), Some(sites)) => sites.contains(&site),
            (Verdict::Crash(message), ..) => Wording::new(message).is_like(&Wording::new(&recorded?.message)),
            (Verdict::Result(value), ..) => *value == recorded?.message,
            // Engines word their refusals and traps as they like.
            _ => true,
        };
        (!is_same).then(|| {
            format!(
                "not the one that the case records: it {}. If it is the same bug, --update records that",
                said.describe()
            )
        })
    }

    fn fail(
        &mut self,
        module: &AssertedModule,
        oracle: &str,
        expected: &'static str,
        actual: &'static str,
        message: String,
    ) {
        self.outcome.failures.push(Failure { line: module.line, oracle: oracle.to_owned(), expected, actual, message });
    }

    fn check_outcome(&mut self, module: &AssertedModule, engine: &Engine, said: &Verdict, expected: &Verdict) {
        let (is_right, earlier) = (said.is_same_outcome(expected), self.outcome.failures.len());
        self.check(module, (&engine.name, &engine.version, said), if is_right { said.word() } else { "" }, said.word());
        if let Some(failure) = self.outcome.failures.get_mut(earlier) {
            failure.expected = expected.word();
            failure.message = format!("it {}, and should have {}", said.describe(), expected.describe());
        }
    }

    fn check(
        &mut self,
        module: &AssertedModule,
        (oracle, version, verdict): (&str, &str, &Verdict),
        expected: &'static str,
        actual: &'static str,
    ) {
        let listed = self.header.diverges.get(oracle).map_or("", String::as_str);
        let recorded = self.header.oracles.get(oracle).map_or("", |it| &it.message);
        if actual == expected {
            if !listed.is_empty() {
                self.agreed.entry(oracle.to_owned()).or_insert((0, RecordedVerdict::new(version, verdict))).0 += 1;
            }
        } else if listed == verdict.word() || (is_runaway(listed, recorded) && is_runaway(actual, verdict.message())) {
            self.outcome.known.insert(oracle.to_owned());
        } else {
            self.fail(module, oracle, expected, actual, verdict.message().to_owned());
        }
    }

    pub fn finish(self) -> FileOutcome {
        let mut outcome = self.outcome;
        let gone = self.agreed.into_iter().filter(|(_, (count, _))| *count == outcome.modules);
        outcome.gone = gone.map(|(oracle, (_, said))| (oracle, said)).collect();
        outcome.failures.sort_by_key(|failure| failure.line);
        if !outcome.false_alarms.is_empty() {
            let oracles = Vec::from_iter(outcome.false_alarms.iter().cloned()).join(" and ");
            let reason = format!("it is a false alarm for {oracles}, since {}", outcome.excuse);
            outcome.outdated = Some(outcome.outdated.map_or(reason.clone(), |first| format!("{first}, and {reason}")));
        }
        outcome
    }
}

/// Whether an engine went on until a cap stopped it. Which cap it meets first depends on the machine's speed.
fn is_runaway(verdict: &str, message: &str) -> bool {
    verdict == "timeout" || (verdict == "crash" && message.starts_with(PAST_MEMORY_CAP))
}

/// Whether an oracle should have a verdict on a module that we see like this under its features.
fn is_within_features(ours: &Validation) -> bool {
    ours.wasm_error().is_none_or(|error| {
        error.missing_feature().is_none()
            && !matches!(error.broken_rule(), Rule::Limit | Rule::Reserved | Rule::Component)
    })
}
