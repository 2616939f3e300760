//! Passes that remove sections, definitions, instructions, the members of lists and bytes. They build no tree, and so
//! work on a module of any size.

use std::cell::Cell;
use std::ops::Range;

use super::Problem;
use super::shape::{LONG, shape_of};
use crate::edit::{self, Flag, Kind, Node, Part, Region, Removal, SPACES, Scope, code};
use crate::wasm::module::section;
use crate::wasm::ops::{Op, op};
use crate::wasm::types::Space;

/// Picks items by themselves and the id of their section.
type Wanted<'a> = &'a dyn Fn(&Node, u8) -> bool;

fn shapes(bytes: &[u8], scope: Scope, must_stop: &dyn Fn() -> bool, wanted: Wanted<'_>) -> Option<Vec<u16>> {
    let mut shapes = Vec::new();
    edit::scan(bytes, scope, must_stop, &mut |item, id| shapes.extend(wanted(item, id).then(|| shape_of(item))))?;
    Some(shapes)
}

/// Edits the `wanted` items by halves. Each candidate gets an edit from `new_edit`, which is shown every item with
/// whether it is among the chosen, and says whether it stays.
fn edit_items<E: FnMut(&mut Node, bool) -> bool>(
    problem: &mut Problem<'_>,
    scope: Scope,
    wanted: Wanted<'_>,
    new_edit: impl Fn() -> E,
) {
    let must_stop = problem.must_stop;
    problem.by_halves(
        |bytes| shapes(bytes, scope, must_stop, wanted),
        |bytes, range| {
            let (mut edit, mut numbers) = (new_edit(), 0..);
            edit::rewrite(bytes, scope, must_stop, &mut |item, id| {
                let is_chosen = wanted(item, id) && numbers.next().is_some_and(|nth| range.contains(&nth));
                edit(item, is_chosen)
            })
        },
    );
}

fn remove_items(problem: &mut Problem<'_>, scope: Scope, wanted: Wanted<'_>) {
    edit_items(problem, scope, wanted, || |_: &mut Node, is_chosen: bool| !is_chosen);
}

fn replace_items(problem: &mut Problem<'_>, scope: Scope, wanted: Wanted<'_>, replacement: &Node) {
    let replace = |item: &mut Node, is_chosen| {
        if is_chosen {
            item.clone_from(replacement);
        }
        true
    };
    edit_items(problem, scope, wanted, || replace);
}

/// In a large module, whole sections go first: that needs no look into any of them.
pub(super) fn remove_large_sections(problem: &mut Problem<'_>) {
    if problem.best.len() > super::wasm::LARGEST_TREE {
        remove_sections(problem);
    }
}

pub(super) fn stub_bodies(problem: &mut Problem<'_>) {
    let is_long = |contents: &Node| matches!(&contents.kind, Kind::Raw(bytes) if bytes.len() > 3);
    let wanted = |item: &Node, _| item.kind == Kind::Sized(Region::Body) && item.children.iter().any(is_long);
    replace_items(problem, Scope::Entries(section::CODE), &wanted, &code::stub_body());
}

/// The module with only its code and what that needs.
pub(super) fn without_unused(bytes: &[u8], must_stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
    let bytes = edit::rewrite(bytes, Scope::Sections, must_stop, &mut |_, id| id != section::CUSTOM)?;
    Removal::of_unused(&bytes, must_stop)?.apply()
}

pub(super) fn remove_unused(problem: &mut Problem<'_>) {
    without_unused(&problem.best, problem.must_stop).map(|candidate| problem.attempt(candidate));
}

pub(super) fn remove_sections(problem: &mut Problem<'_>) {
    let mut ids = Vec::new();
    edit::scan(&problem.best, Scope::Sections, problem.must_stop, &mut |_, id| {
        ids.extend((!ids.contains(&id)).then_some(id));
    });
    // Neither of each pair can go without the other.
    for pair in [[section::FUNCTION, section::CODE], [section::DATA_COUNT, section::DATA]] {
        edit::rewrite(&problem.best, Scope::Sections, problem.must_stop, &mut |_, id| !pair.contains(&id))
            .map(|candidate| problem.attempt(candidate));
    }
    for id in ids.into_iter().rev() {
        remove_items(problem, Scope::Sections, &|_, other| other == id);
    }
}

pub(super) fn remove_definitions(problem: &mut Problem<'_>) {
    let must_stop = problem.must_stop;
    let mut spaces = Vec::new();
    edit::scan(&problem.best, Scope::Declarations, must_stop, &mut |item, _| {
        if let Kind::Group(Part::Defines(space)) = item.kind {
            spaces.extend((!spaces.contains(&space)).then_some(space));
        }
    });
    for space in SPACES.into_iter().filter(|space| spaces.contains(space)) {
        problem.by_halves(
            |bytes| shapes(bytes, Scope::Declarations, must_stop, &|item, _| item.defines(space)),
            |bytes, range| Removal::of(bytes, must_stop, |other, at| other == space && range.contains(&at))?.apply(),
        );
    }
}

fn is_plain_instruction(item: &Node, id: u8) -> bool {
    id == section::CODE && item.op().is_some_and(|op| !op.class.is_structural())
}

/// Overwrites each byte of an instruction with a one-byte instruction, so that all sizes stay.
fn overwrite_instructions(problem: &mut Problem<'_>, wanted: Wanted<'_>, filler: &Op) {
    let overwrite = |item: &mut Node, is_chosen| {
        if is_chosen {
            *item = Node::raw(&vec![filler.code as u8; item.encode().len()]);
        }
        true
    };
    edit_items(problem, Scope::Code, wanted, || overwrite);
}

/// Puts `unreachable` for instructions, which keeps most code valid, and then leaves one of each run. Blocks stay.
pub(super) fn blank_instructions(problem: &mut Problem<'_>) {
    let unreachable = op!("unreachable");
    let wanted = |item: &Node, id| is_plain_instruction(item, id) && item.op() != Some(unreachable);
    overwrite_instructions(problem, &wanted, unreachable);
    let is_in_run = Cell::new(false);
    remove_items(problem, Scope::Code, &|item, _| {
        let is_blank = item.op() == Some(unreachable);
        is_in_run.replace(is_blank) && is_blank
    });
}

pub(super) fn remove_instructions(problem: &mut Problem<'_>) {
    remove_items(problem, Scope::Code, &is_plain_instruction);
}

pub(super) fn unwrap_blocks(problem: &mut Problem<'_>) {
    edit_items(problem, Scope::Code, &|item, _| item.op().is_some_and(|op| op.class.opens_block()), || {
        let mut unwrapper = code::Unwrapper::default();
        move |item: &mut Node, is_chosen| unwrapper.keeps(item, is_chosen)
    });
}

/// Groups of imports, exports, segments' entries, supertypes, parameters, results, locals, branch targets and catch clauses.
pub(super) fn remove_list_items(problem: &mut Problem<'_>) {
    let is_index = |item: &Node, _| matches!(item.kind, Kind::Index(_));
    let is_type = |item: &Node, _| matches!(item.kind, Kind::Type { .. });
    let is_empty_group = |item: &Node, _| {
        item.kind == Kind::Group(Part::RecGroup) && item.children.last() == Some(&Node::list(Vec::new()))
    };
    let lists: [(Scope, Wanted<'_>); 8] = [
        (Scope::Entries(section::IMPORT), &|item, _| item.kind == Kind::Group(Part::Tuple)),
        (Scope::Entries(section::EXPORT), &|item, _| item.kind == Kind::Group(Part::Export)),
        (Scope::Entries(section::ELEMENT), &|item, id| is_index(item, id) || item.is_expression()),
        (Scope::Entries(section::TYPE), &is_index),
        (Scope::Entries(section::TYPE), &is_type),
        (Scope::Entries(section::TYPE), &is_empty_group),
        (Scope::Code, &|item, _| item.kind == Kind::Group(Part::Tuple)),
        (Scope::Code, &|item, id| is_index(item, id) || is_type(item, id)),
    ];
    for (scope, wanted) in lists {
        remove_items(problem, scope, wanted);
    }
}

/// The instructions that name later fields of the type follow.
pub(super) fn remove_fields(problem: &mut Problem<'_>) {
    let is_field = |item: &Node, id| id == section::TYPE && item.kind == Kind::Group(Part::Tuple);
    edit_items(problem, Scope::All, &is_field, || {
        // For each type, the fields that go.
        let (mut removed, mut current, mut next) = (Vec::<Range<u32>>::new(), 0..0, 0);
        move |item: &mut Node, is_chosen| {
            if is_chosen {
                current = if current.is_empty() { next } else { current.start }..next + 1;
            }
            next += u32::from(item.children.last().is_some_and(|last| last.kind == Kind::Byte(Flag::Mutability)));
            if item.defines(Space::Type) {
                removed.push(std::mem::take(&mut current));
                next = 0;
            }
            if let [ty, field @ Node { kind: Kind::Index(Space::Field), .. }] = &mut item.children[..]
                && let Some(Range { start, end }) = removed.get(ty.value as usize).cloned()
            {
                field.value -= field.value.clamp(start.into(), end.into()) - i64::from(start);
            }
            !is_chosen
        }
    });
}

/// Where many entries or instructions are left, it may be only their number or size that matters. Makes them all
/// alike, so that the other passes take them as one.
pub(super) fn make_uniform(problem: &mut Problem<'_>) {
    let is_entry = |item: &Node| matches!(item.kind, Kind::Group(Part::Defines(_)));
    let mut sections = std::collections::BTreeMap::<u8, (usize, usize, Node)>::new();
    edit::scan(&problem.best, Scope::Declarations, problem.must_stop, &mut |item, id| {
        if is_entry(item) {
            let size = item.encode().len();
            let (count, least, shortest) = sections.entry(id).or_insert_with(|| (0, size, item.clone()));
            *count += 1;
            if size < *least {
                (*least, *shortest) = (size, item.clone());
            }
        }
    });
    for (id, (_, _, shortest)) in sections.into_iter().filter(|(_, (count, ..))| *count > LONG) {
        let wanted = |item: &Node, other| other == id && item.kind == shortest.kind && *item != shortest;
        replace_items(problem, Scope::Entries(id), &wanted, &shortest);
    }
    let nop = op!("nop");
    let wanted = |item: &Node, id| is_plain_instruction(item, id) && item.op().is_some_and(|op| op.id > nop.id);
    if shapes(&problem.best, Scope::Code, problem.must_stop, &wanted).is_some_and(|all| all.len() > LONG) {
        overwrite_instructions(problem, &wanted, nop);
    }
}
