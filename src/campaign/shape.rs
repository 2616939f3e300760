//! The properties by which modules that an engine fails on are told from others, without asking it.

use std::collections::BTreeSet;
use std::fmt;

use crate::case::{Case, LARGE};
use crate::edit::size::{Dimension, Quantity, Sizes};
use crate::edit::{self, Bodies, Kind, Node, Number};
use crate::format::Dialect;
use crate::oracle::Validation;
use crate::wasm::module::section;
use crate::wasm::ops;

const MANY: u64 = 4096;
const HUGE_NUMBER: u64 = 1 << 16;

/// Instructions are given by their ids, and so are sections.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Fault(&'static str, Option<u8>),
    FaultAt(u16),
    LargeModule,
    /// What makes a large module so.
    Many(Dimension),
    LargeCount(Option<u8>),
    LargeSize(Option<u8>),
    LargeOffset,
    Instruction(u16),
    /// The instruction with an index other than 0.
    LaterIndex(u16),
}

pub(super) type Shapes = BTreeSet<Shape>;

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |id: Option<u8>| {
            let name = id.and_then(|id| section::NAMES.get(usize::from(id)));
            name.map(|name| format!(" in the {name} section")).unwrap_or_default()
        };
        let name = |id: u16| ops::KNOWN[usize::from(id)].name;
        match *self {
            Shape::Fault(rule, section) => write!(f, "the fault {rule}{}", place(section)),
            Shape::FaultAt(id) => write!(f, "a fault at {}", name(id)),
            Shape::LargeModule => write!(f, "64 KiB or more"),
            Shape::Many(dimension) => write!(f, "thousands of {}", dimension.unit()),
            Shape::LargeCount(section) => write!(f, "a huge count{}", place(section)),
            Shape::LargeSize(section) => write!(f, "a huge size{}", place(section)),
            Shape::LargeOffset => write!(f, "a huge offset"),
            Shape::Instruction(id) => f.write_str(name(id)),
            Shape::LaterIndex(id) => write!(f, "{} of an index above 0", name(id)),
        }
    }
}

impl Shape {
    /// False only if the module does not have it. This takes no parsing.
    pub fn may_be_in(self, case: &Case, ours: &Validation) -> bool {
        match self {
            Shape::Fault(..) | Shape::FaultAt(_) => faults(ours).any(|fault| fault == self),
            Shape::LargeModule | Shape::Many(_) => case.bytes.len() >= LARGE,
            Shape::LargeCount(_) | Shape::LargeSize(_) | Shape::LargeOffset => has_long_number(&case.bytes),
            Shape::Instruction(id) | Shape::LaterIndex(id) => {
                let op = &ops::KNOWN[usize::from(id)];
                let is_it = |pair: &[u8]| pair[0] == op.prefix && pair[1] & 0x7f == op.code as u8 & 0x7f;
                if op.prefix == 0 { case.bytes.contains(&(op.code as u8)) } else { case.bytes.windows(2).any(is_it) }
            }
        }
    }
}

fn has_long_number(bytes: &[u8]) -> bool {
    bytes.windows(3).any(|run| run[0] >= 0x80 && run[1] >= 0x80 && run[2] & 0x7f != 0)
}

fn faults(ours: &Validation) -> impl Iterator<Item = Shape> {
    let error = ours.wasm_error();
    let fault = ours.rule().map(|rule| Shape::Fault(rule, error.and_then(|error| error.section())));
    fault.into_iter().chain(error.and_then(|error| error.op()).map(|op| Shape::FaultAt(op.id)))
}

pub(super) fn shapes(case: &Case, ours: &Validation) -> Shapes {
    let mut shapes: Shapes = faults(ours).collect();
    if case.bytes.len() >= LARGE {
        let sizes = Sizes::of(&case.bytes);
        let counts = sizes.from(MANY).filter(|(dimension, _)| dimension.quantity() == Quantity::Count);
        shapes.extend(counts.map(|(dimension, _)| Shape::Many(dimension)).chain([Shape::LargeModule]));
    } else if let Dialect::Wasm(_) = case.dialect {
        for section in &edit::parse(&case.bytes, Bodies::Parsed).children {
            for node in section.descendants() {
                shapes.extend(large_number(node, section.section_id()));
                if let Some(op) = node.op() {
                    let is_later = node.children.iter().any(|it| it.space().is_some() && it.value > 0);
                    shapes.insert(Shape::Instruction(op.id));
                    shapes.extend(is_later.then_some(Shape::LaterIndex(op.id)));
                }
            }
        }
    }
    shapes
}

fn large_number(node: &Node, section: Option<u8>) -> Option<Shape> {
    match &node.kind {
        // A count that is more than its section holds leaves the section unparsed.
        Kind::Raw(bytes) => has_long_number(bytes).then_some(Shape::LargeCount(section)),
        _ if (node.value as u64) < HUGE_NUMBER => None,
        Kind::Unsigned(Number::Offset) => Some(Shape::LargeOffset),
        Kind::Unsigned(Number::Size) => Some(Shape::LargeSize(section)),
        Kind::Unsigned(_) => Some(Shape::LargeCount(section)),
        Kind::List | Kind::Sized(_) => (node.value > 0).then_some(Shape::LargeCount(section)),
        _ => None,
    }
}

/// The modules that have all of them, in words.
pub(super) fn describe(shapes: &Shapes) -> String {
    const MOST_NAMED: usize = 3;
    let is_implied = |shape: &&Shape| match **shape {
        Shape::Instruction(id) => shapes.contains(&Shape::LaterIndex(id)) || shapes.contains(&Shape::FaultAt(id)),
        _ => false,
    };
    let mut names: Vec<String> = shapes.iter().filter(|shape| !is_implied(shape)).map(Shape::to_string).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["more".to_owned()]);
    }
    format!("modules with {}", names.join(" and "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{FeatureChoice, Plan, Shard};
    use crate::oracle::{InHouse, Input};
    use crate::wasm::Features;

    #[test]
    fn the_quick_test_misses_no_shape() {
        let plan = Plan::new(&[], vec![FeatureChoice { most: Features::ALL, varies: false }], vec![], 1, Shard::WHOLE);
        let plan = plan.unwrap();
        for case in (0..40).flat_map(|number| plan.batch(plan.leading_batches() + number).cases) {
            let ours = InHouse::default().validate(Input::of(&case));
            for shape in shapes(&case, &ours) {
                assert!(shape.may_be_in(&case, &ours), "{shape} in {:?}", case.bytes);
            }
        }
    }
}
