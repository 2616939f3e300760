//! Keeps the failures that an engine repeats from taking its time: crashes, hangs and very slow answers.
//!
//! A *pattern* is what the modules of one failure have in common. It begins as all the shapes of the first, and loses
//! those that a later one lacks, so it matches no more than it must. The modules that match are still sent, for as long
//! as their failures take only a small share of the engine's time.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::aside::{self, MOST_FILES};
use super::batch::Validated;
use super::shape::{self, Shape, Shapes, shapes};
use super::summary::SlowShape;
use crate::case::{Case, LARGE};
use crate::corpus::Record;
use crate::oracle::{Comparison, InHouse, Incident, Input, Verdict};

/// Which shapes are common is told by the first so many cases, then by one in two of twice as many, and so on.
const SAMPLE: u64 = 128;
/// A shape that more than one case in this many has is common. It makes no pattern: too little would be left.
const COMMON_SHARE: u64 = 4;
/// Each pattern may cost this much in any run, and all of them together one part in so many of the engine's time.
const BUDGET: (Duration, u32) = (Duration::from_secs(1), 8);
/// A hang is expected of a pattern while one of so many modules that match it has one.
const HANG_SHARE: u64 = 16;
const MOST_PATTERNS: usize = 32;

#[derive(Clone, PartialEq)]
pub(super) enum Failure {
    /// With its site or else its message. None for a case of the corpus, whose crash may be any.
    Crash(Option<String>),
    /// With the time that it took; none if the engine hung.
    Slow(Option<Duration>),
}

impl Failure {
    pub fn of(comparison: &Comparison) -> Option<Failure> {
        match (&comparison.verdict, comparison.incident.as_deref()) {
            (verdict, _) if super::candidate::is_costly(verdict) => Some(Failure::Slow(None)),
            (Verdict::Crash(_), Some(Incident::Died { site: Some(site), .. })) => {
                Some(Failure::Crash(Some(site.clone())))
            }
            (Verdict::Crash(message), _) => Some(Failure::Crash(Some(message.clone()))),
            (_, Some(&Incident::Slow(time))) => Some(Failure::Slow(Some(time))),
            _ => None,
        }
    }

    fn may_be(&self, other: &Failure) -> bool {
        self == other
            || matches!((self, other), (Failure::Slow(_), Failure::Slow(_)) | (Failure::Crash(None), Failure::Crash(_)))
    }
}

struct Pattern {
    shapes: Shapes,
    failure: Failure,
    example: Case,
    /// The modules that matched and were sent, and those of them that failed.
    sent: u64,
    failed: u64,
    lost: Duration,
    /// What it is listed as, once a module has been withheld.
    withheld: Option<String>,
    is_listed: bool,
}

/// What to do with a case.
pub(super) enum Route {
    Ask,
    /// It is likely to repeat the hang of this pattern, so it is not worth a whole timeout.
    AskBriefly(usize),
    Withhold(String),
}

/// What is known of one engine.
#[derive(Default)]
pub(super) struct SlowShapes {
    cases: u64,
    sampled: u64,
    by_shape: BTreeMap<Shape, u64>,
    patterns: Vec<Pattern>,
    /// The engine's time in all, and for the modules that were sent with no failure among them.
    time: Duration,
    smooth: (Duration, u64),
    pub listed: Vec<SlowShape>,
}

impl SlowShapes {
    /// `stored` has the corpus's modules on which the engine fails.
    pub fn new<'a>(stored: impl Iterator<Item = (&'a Case, Failure)>) -> SlowShapes {
        let mut slow = SlowShapes::default();
        for (case, failure) in stored.take(MOST_PATTERNS) {
            slow.add(shapes(case, &InHouse::default().validate(Input::of(case))), failure, case);
        }
        slow
    }

    pub fn route(&mut self, Validated { generator, case, ours, .. }: &Validated) -> Route {
        let shapes = LazyCell::new(|| shapes(case, ours));
        self.cases += 1;
        if self.cases.is_multiple_of(self.cases.div_ceil(SAMPLE).next_power_of_two()) {
            self.sampled += 1;
            shapes.iter().for_each(|&shape| *self.by_shape.entry(shape).or_default() += 1);
        }
        let matches = |(_, pattern): &(usize, &Pattern)| {
            (pattern.expects_hang() || pattern.lost > BUDGET.0)
                && pattern.shapes.iter().all(|shape| shape.may_be_in(case, ours))
                && pattern.shapes.iter().any(|shape| self.is_rare(shape))
                && pattern.shapes.is_subset(&shapes)
        };
        // A user's own module is always sent.
        let matching = self.patterns.iter().enumerate().filter(|_| generator.is_some()).filter(matches);
        let Some((nth, _)) = matching.max_by_key(|(_, pattern)| pattern.lost) else { return Route::Ask };
        if let Some(reason) = self.reason_to_withhold(nth) {
            return Route::Withhold(reason);
        }
        if self.patterns[nth].expects_hang() && case.bytes.len() < LARGE { Route::AskBriefly(nth) } else { Route::Ask }
    }

    /// Why the modules of a pattern are not to be sent at present.
    pub fn reason_to_withhold(&mut self, nth: usize) -> Option<String> {
        let lost = self.patterns[nth].lost.checked_sub(BUDGET.0)?;
        let costly = self.patterns.iter().filter(|pattern| pattern.lost > BUDGET.0).count() as u32;
        (lost * BUDGET.1 * costly > self.time).then(|| self.patterns[nth].withhold())
    }

    /// Takes note of a brief question, which took `time`. If it had no answer, this is the reason to abstain.
    pub fn note_brief(&mut self, nth: usize, is_answered: bool, time: Duration) -> Option<String> {
        let pattern = &mut self.patterns[nth];
        (self.time, pattern.sent) = (self.time + time, pattern.sent + 1);
        (!is_answered).then(|| {
            (pattern.failed, pattern.lost) = (pattern.failed + 1, pattern.lost + time);
            pattern.withhold()
        })
    }

    /// Takes note that `count` modules, with these failures among them, took `time`.
    pub fn note(&mut self, count: usize, time: Duration, failures: Vec<(&Validated, Failure)>) {
        self.time += time;
        if failures.is_empty() {
            self.smooth = (self.smooth.0 + time, self.smooth.1 + count as u64);
            return;
        }
        let usual = self.smooth.0.mul_f64(count as f64 / self.smooth.1.max(1) as f64);
        let lost = time.saturating_sub(usual) / failures.len() as u32;
        for (Validated { case, ours, .. }, failure) in failures {
            let mut own = shapes(case, ours);
            own.retain(|shape| self.is_rare(shape));
            let shared = |pattern: &Pattern| pattern.shapes.intersection(&own).count();
            let kin = self.patterns.iter_mut().filter(|it| {
                // Nothing but the shapes ties a crash to a stored one.
                let fewest = if it.failure == Failure::Crash(None) { it.shapes.len() / 2 } else { 0 };
                it.failure.may_be(&failure) && shared(it) > fewest
            });
            let pattern = match kin.max_by_key(|it| (shared(it) == it.shapes.len(), shared(it))) {
                Some(pattern) => pattern,
                None => match self.add(own.clone(), failure.clone(), case) {
                    Some(pattern) => pattern,
                    None => continue,
                },
            };
            if !pattern.shapes.is_subset(&own) {
                pattern.shapes.retain(|shape| own.contains(shape));
                (pattern.withheld, pattern.sent, pattern.failed) = (None, 0, 0);
            }
            if pattern.failure == Failure::Crash(None) {
                pattern.failure = failure;
            }
            (pattern.failed, pattern.lost) = (pattern.failed + 1, pattern.lost + lost);
        }
    }

    /// Has a module listed that got no answer in time, and is no hang.
    pub fn note_too_slow(&mut self, case: &Case) {
        let own = shapes(case, &InHouse::default().validate(Input::of(case)));
        let is_kin = |it: &Pattern| it.failure.may_be(&Failure::Slow(None)) && it.shapes.is_subset(&own);
        let pattern = match self.patterns.iter().rposition(|it| !it.shapes.is_empty() && is_kin(it)) {
            Some(nth) => self.patterns.get_mut(nth),
            None => self.add(own, Failure::Slow(None), case),
        };
        pattern.map(Pattern::withhold);
    }

    /// Brings the list up to date. It has each pattern of which a module was withheld, or else the first slow module.
    pub fn list(&mut self, corpus: &Path, oracle: &str) -> Result<()> {
        let has_withheld = self.patterns.iter().any(|pattern| pattern.is_listed || pattern.withheld.is_some());
        let folder = corpus.join(".slow").join(oracle);
        for pattern in &mut self.patterns {
            let seconds = if let Failure::Slow(Some(time)) = pattern.failure { Some(time.as_secs_f64()) } else { None };
            let shape = match &pattern.withheld {
                Some(shape) if self.listed.iter().all(|listed| listed.shape != *shape) => shape.clone(),
                None if seconds.is_some() && !has_withheld && self.listed.is_empty() => "one module".to_owned(),
                _ => continue,
            };
            let note = format!("{oracle} {} {shape}.", pattern.behaviour());
            let record = Record { note: Some(note), ..aside::plain_record(&pattern.example) };
            let path = aside::file_of_module(&folder, &record);
            let (file, avoided) = (path.display().to_string(), pattern.withheld.is_some());
            self.listed.retain(|listed| listed.avoided && listed.file != file);
            if self.listed.len() < MOST_FILES {
                aside::write(&path, &record.to_text())?;
                self.listed.push(SlowShape { oracle: oracle.to_owned(), shape, avoided, seconds, file });
                pattern.is_listed = avoided;
            }
        }
        Ok(())
    }

    fn is_rare(&self, shape: &Shape) -> bool {
        self.by_shape.get(shape).is_none_or(|count| count * COMMON_SHARE <= self.sampled)
    }

    fn add(&mut self, shapes: Shapes, failure: Failure, case: &Case) -> Option<&mut Pattern> {
        (self.patterns.len() < MOST_PATTERNS).then(|| {
            let (example, lost) = (case.clone(), Duration::ZERO);
            let pattern =
                Pattern { shapes, failure, example, sent: 0, failed: 0, lost, withheld: None, is_listed: false };
            self.patterns.push_mut(pattern)
        })
    }
}

impl Pattern {
    fn expects_hang(&self) -> bool {
        // One slow answer may have been the machine's fault.
        let is_sure = matches!(self.failure, Failure::Slow(time) if time.is_none() || self.failed >= 2);
        is_sure && self.sent < (self.failed + 1) * HANG_SHARE
    }

    fn behaviour(&self) -> &'static str {
        if let Failure::Crash(_) = self.failure { "keeps crashing on" } else { "is too slow on" }
    }

    /// The reason for an abstention.
    fn withhold(&mut self) -> String {
        let behaviour = self.behaviour();
        format!("it {behaviour} {}", self.withheld.get_or_insert_with(|| shape::describe(&self.shapes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::wasm::Features;

    fn module(body: &str) -> Validated {
        let bytes = wat::parse_str(format!("(module (memory 1) (memory 1) (func unreachable {body} unreachable))"));
        let case = Case::wasm(bytes.unwrap(), Features::ALL);
        Validated::all(&mut InHouse::default(), Some(Generator::DeadCode), vec![case]).remove(0)
    }

    fn is_withheld(slow: &mut SlowShapes, body: &str) -> bool {
        matches!(slow.route(&module(body)), Route::Withhold(_))
    }

    fn after_crashes(each: Duration, crashes: [(&str, &str); 2]) -> SlowShapes {
        let mut slow = SlowShapes::default();
        assert!((0..100).all(|_| !is_withheld(&mut slow, "nop")));
        for (body, site) in crashes {
            slow.note(1, each, vec![(&module(body), Failure::Crash(Some(site.to_owned())))]);
        }
        slow
    }

    const ONE_CAUSE: [(&str, &str); 2] = [("memory.copy 1 0 i32.add", "a"), ("i64.add memory.copy 0 1", "a")];

    #[test]
    fn only_what_costly_crashes_share_is_withheld_and_only_for_a_time() {
        let mut slow = after_crashes(Duration::from_secs(2), ONE_CAUSE);
        let bodies = ["f32.neg memory.copy 1 0", "memory.copy 0 0", "i32.add", "nop"];
        assert_eq!(bodies.map(|body| is_withheld(&mut slow, body)), [true, false, false, false]);
        slow.note(100_000, Duration::from_secs(30), Vec::new());
        assert!(!is_withheld(&mut slow, bodies[0]));
    }

    #[test]
    fn cheap_crashes_and_those_of_two_sites_withhold_nothing() {
        let two_causes = [ONE_CAUSE[0], (ONE_CAUSE[1].0, "b")];
        for (millis, crashes) in [(10, ONE_CAUSE), (2000, two_causes)] {
            assert!(!is_withheld(&mut after_crashes(Duration::from_millis(millis), crashes), "memory.copy 1 0"));
        }
    }

    #[test]
    fn a_stored_hang_is_not_waited_for_until_it_proves_fixed() {
        let (stored, like_it) = (module("memory.copy 1 0"), module("nop memory.copy 0 1"));
        let mut slow = SlowShapes::new([(&stored.case, Failure::Slow(None))].into_iter());
        assert!((0..100).all(|_| matches!(slow.route(&module("nop")), Route::Ask)));
        for _ in 0..HANG_SHARE {
            assert!(matches!(slow.route(&like_it), Route::AskBriefly(0)));
            assert_eq!(slow.note_brief(0, true, Duration::ZERO), None);
        }
        assert!(matches!(slow.route(&like_it), Route::Ask));
    }
}
