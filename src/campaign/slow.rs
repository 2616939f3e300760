//! Finds what the modules that an engine is slow on, or hangs on, have in common, so that it is given no more of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::aside::{self, MOST_FILES};
use super::batch::Validated;
use super::summary::SlowShape;
use crate::corpus::Record;
use crate::edit::{self, Bodies, Kind, Node};

/// Until an engine is slow, only this many cases are looked into. They tell which shapes are common.
const BASELINE: u64 = 1024;
/// A shape is avoided once two of its modules were slow, if that is at least one in this many.
const SLOW_SHARE: u64 = 16;
/// A shape that more than one case in this many has is never avoided: too little would be left.
const COMMON_SHARE: u64 = 4;
const LARGE: i64 = 1 << 16;

/// A property that a module may have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Instruction(&'static str),
    Fault(&'static str, Option<u8>),
    LargeNumber(Option<u8>),
    LargeModule,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |section: Option<u8>| section.map(|id| format!(" in section {id}")).unwrap_or_default();
        match *self {
            Shape::Instruction(name) => write!(f, "modules with {name}"),
            Shape::Fault(rule, section) => write!(f, "modules that break {rule}{}", place(section)),
            Shape::LargeNumber(section) => write!(f, "modules with a huge count or size{}", place(section)),
            Shape::LargeModule => write!(f, "modules of 64 KiB or more"),
        }
    }
}

fn shapes(Validated { case, ours, dead, .. }: &Validated) -> BTreeSet<Shape> {
    let mut shapes = BTreeSet::new();
    shapes.extend(ours.rule().map(|rule| Shape::Fault(rule, ours.wasm_error().and_then(|error| error.section()))));
    if case.bytes.len() >= LARGE as usize {
        shapes.insert(Shape::LargeModule);
    } else if dead.is_some() {
        let is_large = |node: &Node| match &node.kind {
            Kind::Unsigned(_) | Kind::List | Kind::Sized(_) => node.value >= LARGE,
            // A count that is more than its section holds leaves the section unparsed.
            Kind::Raw(bytes) => bytes.windows(3).any(|run| run[0] >= 0x80 && run[1] >= 0x80 && run[2] & 0x7f != 0),
            _ => false,
        };
        for section in &edit::parse(&case.bytes, Bodies::Parsed).children {
            for node in section.descendants() {
                shapes.extend(node.op().map(|op| Shape::Instruction(op.name)));
                shapes.extend(is_large(node).then(|| Shape::LargeNumber(section.section_id())));
            }
        }
    }
    shapes
}

#[derive(Clone, Copy, Default)]
struct Counts {
    cases: u64,
    slow: u64,
}

/// What is known of one engine.
#[derive(Default)]
pub(super) struct SlowShapes {
    total: Counts,
    by_shape: BTreeMap<Shape, Counts>,
    avoided: BTreeSet<Shape>,
    pub listed: Vec<SlowShape>,
}

impl SlowShapes {
    /// Why the engine should not be given this case. If it should, the case is counted.
    pub fn reason_to_avoid(&mut self, case: &Validated) -> Option<String> {
        if self.total.slow == 0 && self.total.cases >= BASELINE {
            return None;
        }
        let shapes = shapes(case);
        self.total.cases += 1;
        if let Some(shape) = shapes.intersection(&self.avoided).next() {
            return Some(format!("it is too slow on {shape}"));
        }
        shapes.into_iter().for_each(|shape| self.by_shape.entry(shape).or_default().cases += 1);
        None
    }

    /// Takes note of a case that took `time`, or with none, that the engine hung on.
    pub fn note(&mut self, corpus: &Path, oracle: &str, case: &Validated, time: Option<Duration>) -> Result<()> {
        let shapes = shapes(case);
        if !shapes.is_disjoint(&self.avoided) {
            return Ok(());
        }
        self.total.slow += 1;
        shapes.iter().for_each(|&shape| self.by_shape.entry(shape).or_default().slow += 1);
        let to_blame = |shape: Shape, Counts { cases, slow }: Counts| {
            // Of the many instructions in two slow modules, some are in both by chance.
            let (fewest, share) = if let Shape::Instruction(_) = shape { (3, SLOW_SHARE / 4) } else { (2, SLOW_SHARE) };
            slow >= fewest && slow * share >= cases && cases * COMMON_SHARE <= self.total.cases
        };
        let counted = shapes
            .into_iter()
            .map(|shape| (shape, self.by_shape[&shape]))
            .filter(|&(shape, counts)| to_blame(shape, counts));
        let blamed = counted.max_by_key(|(_, Counts { cases, slow })| (slow << 16) / (cases.max(slow) + 2));
        let shape = blamed.map(|(shape, _)| shape);
        self.avoided.extend(shape);
        // The first slow module is listed alone until a shape is known. A hang is listed as a finding.
        if shape.is_some() {
            self.listed.retain(|listed| listed.avoided);
        } else if !self.listed.is_empty() || time.is_none() {
            return Ok(());
        }
        let number = self.listed.len() % MOST_FILES + 1;
        let (avoided, shape) = (shape.is_some(), shape.map_or("one module".to_owned(), |shape| shape.to_string()));
        let record = Record { note: Some(format!("{oracle} is slow on {shape}.")), ..aside::plain_record(&case.case) };
        let file = corpus.join(".slow").join(oracle).join(format!("{number}.{}", record.extension()));
        if self.listed.len() < MOST_FILES {
            aside::write(&file, &record.to_text())?;
            let (file, seconds) = (file.display().to_string(), time.map(|time| time.as_secs_f64()));
            self.listed.push(SlowShape { oracle: oracle.to_owned(), shape, avoided, seconds, file });
        }
        Ok(())
    }
}
