//! Passes that remove sections, definitions and the items of lists.

use super::wasm::Shrinker;
use crate::edit::{Flag, Kind, Node, Number, Part};
use crate::wasm::module::section;
use crate::wasm::types::Space;

/// Those that refer come before those that are referred to.
pub(super) const SPACES: [Space; 8] =
    [Space::Data, Space::Element, Space::Function, Space::Global, Space::Table, Space::Memory, Space::Tag, Space::Type];

pub(super) fn remove_sections(shrinker: &mut Shrinker<'_, '_>) {
    // Neither of each pair can go without the other.
    for pair in [[section::FUNCTION, section::CODE], [section::DATA_COUNT, section::DATA]] {
        shrinker.attempt(|module| {
            module.children.retain(|section| section.section_id().is_none_or(|id| !pair.contains(&id)));
            Some(())
        });
    }
    for place in (1..shrinker.module.children.len()).rev() {
        shrinker.attempt(|module| (place < module.children.len()).then(|| drop(module.children.remove(place))));
    }
}

pub(super) fn remove_definitions(shrinker: &mut Shrinker<'_, '_>) {
    for space in SPACES {
        let remove = |module: &mut Node, doomed: Vec<bool>| {
            module.remove_definitions(space, &doomed);
            module.remove_empty_sections();
            Some(())
        };
        shrinker.attempt(|module| {
            module.remove_unreferenced(space);
            Some(())
        });
        let count = |module: &Node| module.count(&|node| node.defines(space));
        shrinker.by_halves(count, |module, range| {
            remove(module, (0..count(module)).map(|index| range.contains(&index)).collect())
        });
    }
}

/// Exports, parameters, results, fields, supertypes, locals, branch targets, catch clauses and segment entries.
pub(super) fn remove_list_items(shrinker: &mut Shrinker<'_, '_>) {
    let is_list = |node: &Node| node.kind == Kind::List;
    shrinker.for_each(is_list, |shrinker, nth, _| {
        let length = |module: &Node| {
            module.descendants().filter(|node| is_list(node)).nth(nth).map_or(0, |list| list.children.len())
        };
        shrinker.by_halves(length, |module, range| {
            module.find_mut(nth, &is_list).map(|list| drop(list.children.drain(range)))
        });
    });
    // An earlier field goes only if the instructions that name later ones follow.
    shrinker.for_each(is_list, |shrinker, nth, list| {
        let is_field = |item: &Node| item.children.last().is_some_and(|last| last.kind == Kind::Byte(Flag::Mutability));
        for _ in list.children.iter().skip(1).filter(|item| item.kind == Kind::Group(Part::Tuple) && is_field(item)) {
            shrinker.attempt(|module| {
                let fields = &mut module.find_mut(nth, &is_list)?.children;
                fields.drain(..fields.len().min(1));
                module.visit_mut(&mut |node| {
                    node.value -= i64::from(node.kind == Kind::Index(Space::Field) && node.value > 0)
                });
                Some(())
            });
        }
    });
}

/// Replaces a long form of an entry with a short one.
pub(super) fn shorten_forms(shrinker: &mut Shrinker<'_, '_>) {
    // A group's types each stand alone.
    for place in (0..shrinker.module.entries(section::TYPE).len()).rev() {
        shrinker.attempt(|module| {
            let groups = module.entries_mut(section::TYPE);
            let group = groups.get_mut(place).filter(|group| group.kind == Kind::Group(Part::RecGroup))?;
            let types = group.children.pop()?.children;
            groups.splice(place..=place, types);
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
