//! Passes that give the entries of a small module their shortest forms.

use super::shape::{LONG, exceptional, shape_of};
use super::tree::Shrinker;
use crate::edit::{Flag, Kind, Node, Number, Part, Place, code};
use crate::wasm::decode::HAS_ORDERING;
use crate::wasm::module::section;
use crate::wasm::module::type_section::{DESCRIBES, DESCRIPTOR};
use crate::wasm::ops::op;
use crate::wasm::types::{Space, ValType};

/// Makes plain imports of a group's.
pub(super) fn ungroup_imports(shrinker: &mut Shrinker<'_, '_>) {
    for place in (0..shrinker.module.entries(section::IMPORT).len()).rev() {
        let group = shrinker.module.entries(section::IMPORT)[place].clone();
        let (Kind::Group(Part::Tuple), [name, _, _, common @ .., items]) = (&group.kind, &group.children[..]) else {
            continue;
        };
        let plain = |item: &Node| {
            Node::parent(item.kind.clone(), [std::slice::from_ref(name), &item.children, common].concat())
        };
        shrinker.attempt(|module| {
            module.entries_mut(section::IMPORT).splice(place..=place, items.children.iter().map(plain));
            Some(())
        });
    }
}

/// Parts a type from its descriptor. Neither clause can go alone.
pub(super) fn remove_descriptors(shrinker: &mut Shrinker<'_, '_>) {
    let clause = |ty: &Node, form| ty.children.iter().position(|part| *part == Node::form(form));
    let descriptor =
        |(index, ty): (usize, &Node)| Some((index, ty.children.get(clause(ty, DESCRIPTOR)? + 1)?.value as usize));
    let pairs: Vec<_> = shrinker.module.definitions(Space::Type).enumerate().filter_map(descriptor).collect();
    for (described, descriptor) in pairs.into_iter().rev().take(LONG) {
        shrinker.attempt(|module| {
            [(described, DESCRIPTOR), (descriptor, DESCRIBES)].into_iter().try_for_each(|(index, form)| {
                let ty = module.definition_mut(Space::Type, index)?;
                clause(ty, form).map(|at| drop(ty.children.drain(at..at + 2)))
            })
        });
    }
}

/// Replaces a long form of an entry with a short one.
pub(super) fn shorten_forms(shrinker: &mut Shrinker<'_, '_>) {
    // A group's types each stand alone: those of all groups, or else of one.
    let groups = exceptional(shrinker.module.entries(section::TYPE).iter().map(shape_of));
    for only in [None].into_iter().chain(groups.into_iter().rev().map(Some)) {
        shrinker.attempt(|module| {
            module.entries(section::TYPE).first()?;
            let groups = module.entries_mut(section::TYPE);
            let types = |(place, mut group): (usize, Node)| {
                let is_chosen = group.kind == Kind::Group(Part::RecGroup) && only.is_none_or(|only| only == place);
                if is_chosen { group.children.pop().map_or(Vec::new(), |types| types.children) } else { vec![group] }
            };
            *groups = std::mem::take(groups).into_iter().enumerate().flat_map(types).collect();
            Some(())
        });
    }
    let is_entry = |node: &Node| matches!(node.kind, Kind::Group(Part::Defines(_) | Part::Limits | Part::Tuple));
    shrinker.replace_each(is_entry, |entry| {
        let with = |children: Vec<Node>| Node { children, ..entry.clone() };
        let flags = |value: i64| Node { value, ..entry.children[0].clone() };
        match (&entry.kind, &entry.children[..]) {
            (Kind::Group(Part::Defines(Space::Type)), [_, _, composite @ ..]) => {
                vec![with(vec![Node::form(0x5f), Node::list(Vec::new())]), with(composite.to_vec())]
            }
            (Kind::Group(Part::Defines(Space::Type)), _) => vec![with(vec![Node::form(0x5f), Node::list(Vec::new())])],
            (Kind::Group(Part::Defines(Space::Table)), [_, _, element, limits, initializer])
                if initializer.is_expression() =>
            {
                vec![with(vec![element.clone(), limits.clone()])]
            }
            (Kind::Group(Part::Defines(Space::Global)), [_, mutability, initializer]) => {
                let zero = vec![code::instruction(op!("i32.const")), code::end()];
                let rest = [mutability.clone(), Node { children: zero, ..initializer.clone() }];
                vec![with(Node::of_type(Place::Value, ValType::I32).into_iter().chain(rest).collect())]
            }
            (Kind::Group(Part::Defines(Space::Data)), [_, .., data]) => vec![with(vec![flags(1), data.clone()])],
            (Kind::Group(Part::Defines(Space::Element)), [first, .., items]) => {
                let written = entry.children.iter().rev().nth(1).filter(|_| first.value & 3 != 0).cloned();
                let kind = Node::leaf(Kind::Byte(Flag::Zero), 0);
                let passive = |kind: Node| with(vec![flags(first.value & 4 | 1), kind, items.clone()]);
                vec![with(vec![flags(1), kind.clone(), Node::list(Vec::new())]), passive(written.unwrap_or(kind))]
            }
            (Kind::Group(Part::Limits), [first, minimum, rest @ ..]) => {
                let page_size = rest.iter().filter(|node| node.kind == Kind::Unsigned(Number::PageSize)).cloned();
                let without_maximum = [flags(first.value & !3), minimum.clone()].into_iter().chain(page_size);
                let without_page_size = entry.children[1..].iter().filter(|node| node.kind == minimum.kind).cloned();
                vec![
                    with(without_maximum.collect()),
                    with([flags(first.value & !8)].into_iter().chain(without_page_size).collect()),
                ]
            }
            (_, [first, memory @ .., ordering, offset]) if ordering.kind == Kind::Byte(Flag::Zero) => {
                let first = flags(first.value & !i64::from(HAS_ORDERING));
                vec![with([&[first], memory, std::slice::from_ref(offset)].concat())]
            }
            (_, [first, _, offset]) if first.kind == Kind::Unsigned(Number::Alignment) => {
                vec![with(vec![flags(first.value & !64), offset.clone()])]
            }
            (_, [first, _, label]) if first.kind == Kind::Byte(Flag::CatchKind) => {
                vec![with(vec![flags(first.value | 2), label.clone()])]
            }
            _ => Vec::new(),
        }
    });
}
