//! Edits of a module's binary encoding.

use super::Mutator;
use crate::edit::{Kind, NULLABLE, Node, Number, Region, type_code, write_unsigned};
use crate::generate::choices::Choices;

/// Picks the kind of node first, so that a rare one is edited as often as a common one.
fn change_by_kind(
    mutator: &mut Mutator<'_, '_>,
    wanted: fn(&Node) -> bool,
    change: impl FnOnce(&mut Choices<'_>, &mut Node) -> Option<()>,
) -> Option<()> {
    let mut kinds: Vec<&Kind> = Vec::new();
    for node in mutator.module.descendants().filter(|node| wanted(node)) {
        if !kinds.contains(&&node.kind) {
            kinds.push(&node.kind);
        }
    }
    let kind = mutator.choose.among(kinds.into_iter())?.clone();
    mutator.change(|node| node.kind == kind && wanted(node), change)
}

fn has_integer(node: &Node) -> bool {
    match node.kind {
        Kind::Raw(_) | Kind::Byte(_) | Kind::Group(_) => false,
        Kind::Instruction(op) => op.prefix != 0,
        Kind::Type { .. } => node.value >= 0,
        _ => true,
    }
}

/// Pads an integer. It mostly stays within the five or ten bytes that are allowed, and otherwise just exceeds them.
pub(super) fn pad(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    change_by_kind(mutator, has_integer, |choose, node| {
        node.padding = choose.of(&[1, 1, 1, 2, 3, 4, 4, 4, 5, 9, 10]);
        Some(())
    })
}

/// Writes an integer at its maximum length, and flips one of the unused bits of its last byte.
pub(super) fn malform_integer(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let is_leaf = |node: &Node| {
        has_integer(node) && matches!(node.kind, Kind::Index(_) | Kind::Unsigned(_) | Kind::Signed | Kind::Type { .. })
    };
    change_by_kind(mutator, is_leaf, |choose, node| {
        let may_be_wide = matches!(node.kind, Kind::Signed | Kind::Unsigned(Number::Size | Number::Offset));
        let (length, unused) = if may_be_wide && choose.coin() { (10, 0..7) } else { (5, 3..7) };
        let prefix = usize::from(matches!(node.kind, Kind::Type { prefix: Some(_), .. }));
        node.padding = 0;
        node.padding = (length + prefix).checked_sub(node.encode().len())? as u8;
        let mut bytes = node.encode();
        *bytes.last_mut()? ^= 1 << choose.among(unused)?;
        *node = Node::raw(&bytes);
        Some(())
    })
}

pub(super) fn flip_flag(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let is_flag =
        |node: &Node| matches!(node.kind, Kind::Byte(_) | Kind::Unsigned(Number::SegmentFlags | Number::Alignment));
    change_by_kind(mutator, is_flag, |choose, node| {
        if choose.one_in(4) {
            // Only a decoder that wrongly reads the byte as a LEB128 integer accepts this.
            node.padding = 1;
        } else {
            node.value ^= 1 << choose.of(&[0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7]);
        }
        Some(())
    })
}

/// Writes a type code that is unknown or not allowed in this place, or the right type in a longer encoding.
pub(super) fn stray_type_code(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    change_by_kind(
        mutator,
        |node| matches!(node.kind, Kind::Type { .. }),
        |choose, node| {
            match (choose.below(4), &mut node.kind) {
                (0, Kind::Type { prefix: prefix @ None, .. }) => *prefix = Some(NULLABLE),
                (0 | 1, _) if choose.coin() => node.padding = choose.of(&[1, 4]),
                // A decoder that drops the high bits reads this as the original type.
                (0 | 1, _) => node.value = node.value.wrapping_sub(1 << choose.of(&[7, 8, 16, 32])),
                _ => node.value = type_code(if choose.one_in(6) { 0x40 } else { choose.within(0x5d..=0x7f) as u8 }),
            }
            Some(())
        },
    )
}

pub(super) fn stray_opcode(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    mutator.change(Node::is_expression, |choose, expression| {
        let mut bytes = vec![if choose.coin() { choose.within(0xfb..=0xfe) as u8 } else { choose.byte() }];
        if bytes[0] >= 0xfb {
            // The second operand of `|` sometimes sets a high bit, so that only the low bits form a real opcode.
            write_unsigned(&mut bytes, choose.below(0x160) as u64 | choose.of(&[0, 0, 0, 1 << 8, 1 << 16]), 0);
        }
        let at = choose.below(expression.children.len());
        expression
            .children
            .splice(at..at, [crate::edit::code::unreachable(), Node::raw(&bytes), crate::edit::code::unreachable()]);
        Some(())
    })
}

pub(super) fn misstate_size(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    // `most` is a count that overflows 32 bits when a little is added. The few lists inside instructions get extra
    // weight, since engines decode them with separate code.
    let has_list = |node: &Node| node.op().is_some() && node.children.iter().any(|child| child.kind == Kind::List);
    let most = (1 << 32) - mutator.choose.within(1..=4) as i64;
    if mutator.choose.coin()
        && let Some(list) =
            mutator.node(has_list).and_then(|it| it.children.iter_mut().find(|it| it.kind == Kind::List))
    {
        list.value = most - list.children.len() as i64;
        return Some(());
    }
    change_by_kind(
        mutator,
        |node| matches!(node.kind, Kind::List | Kind::Sized(_)),
        |choose, node| {
            match choose.below(4) {
                0 if node.kind != Kind::List => node.children.push(Node::raw(&[choose.of(&[0, 0x0b, 0x01])])),
                _ => node.value = choose.of(&[1, -1, 1, -1, most - node.children.len() as i64, 1 << 32]),
            }
            Some(())
        },
    )
}

/// Names on both sides of each boundary of valid UTF-8.
const NAMES: [&[u8]; 14] = [
    b"",
    b"\0",
    b"\xef\xbb\xbf",
    b"\xed\x9f\xbf",
    b"\xef\xbf\xbf",
    b"\xf4\x8f\xbf\xbf",
    b"\xc2\x80",
    b"\xc0\x80",
    b"\xe0\x9f\xbf",
    b"\xed\xa0\x80",
    b"\xf4\x90\x80\x80",
    b"\x80",
    b"\xe2\x82",
    b"\xff",
];

pub(super) fn edit_name(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let name = Node::name(mutator.choose.of(&NAMES));
    match mutator.node(|node| node.kind == Kind::Sized(Region::Name)) {
        Some(node) => *node = name,
        None => mutator.module.children.push(Node::section(0, vec![name])),
    }
    Some(())
}

/// Damages the header or the end of the module, or declares too many locals.
pub(super) fn damage_bytes(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let (choose, mut bytes) = (&mut *mutator.choose, mutator.module.encode());
    match choose.below(4) {
        0 => bytes.truncate(choose.below(bytes.len())),
        1 => *bytes.get_mut(choose.below(8))? ^= 1 << choose.below(2),
        2 => bytes.push(choose.byte()),
        _ => {
            let body = mutator.node(|node| node.kind == Kind::Sized(Region::Body))?;
            let half_of_all = Node::raw(b"\x80\x80\x80\x80\x08\x7f");
            return body.children.first_mut().map(|locals| locals.children.extend([half_of_all.clone(), half_of_all]));
        }
    }
    mutator.module = Node::raw(&bytes);
    Some(())
}
