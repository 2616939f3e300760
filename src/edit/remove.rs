//! Removes definitions from a module of any size, so that a valid module nearly always stays valid.

use std::mem::take;

use super::{Flag, Kind, NULLABLE, Node, Part, Region, Scope, code, rewrite, scan, type_code};
use crate::wasm::defined;
use crate::wasm::module::section;
use crate::wasm::ops::Class;
use crate::wasm::types::{Heap, Space};

/// The index spaces that a module's sections define. A space comes before the spaces that its entries refer to.
pub(crate) const SPACES: [Space; 8] =
    [Space::Data, Space::Element, Space::Function, Space::Global, Space::Table, Space::Memory, Space::Tag, Space::Type];

/// A value for each index space.
#[derive(Default)]
struct PerSpace<T>([T; SPACES.len()]);

impl<T> PerSpace<T> {
    fn get(&mut self, space: Space) -> Option<&mut T> {
        self.0.get_mut(SPACES.iter().position(|&other| other == space)?)
    }
}

impl PerSpace<Vec<bool>> {
    fn flag(&mut self, space: Space, index: i64) -> Option<&mut bool> {
        self.get(space)?.get_mut(usize::try_from(index).ok()?)
    }

    fn has(&mut self, space: Space, index: i64) -> bool {
        self.flag(space, index).is_some_and(|flag| *flag)
    }

    fn set(&mut self, space: Space, index: i64, value: bool) {
        self.flag(space, index).into_iter().for_each(|flag| *flag = value);
    }
}

/// The definitions of a module, and which of them are to be removed.
pub(crate) struct Removal<'a> {
    bytes: &'a [u8],
    must_stop: &'a dyn Fn() -> bool,
    doomed: PerSpace<Vec<bool>>,
    imported_functions: i64,
    /// For each type, the index of its supertype or else the type code of `func`, `struct` or `array`.
    above: Vec<i32>,
}

impl<'a> Removal<'a> {
    /// Plans the removal of the definitions for whose space and index `is_doomed` holds. Returns `None` if `must_stop`
    /// interrupts it.
    pub fn of(
        bytes: &'a [u8],
        must_stop: &'a dyn Fn() -> bool,
        is_doomed: impl Fn(Space, usize) -> bool,
    ) -> Option<Removal<'a>> {
        let mut removal =
            Removal { bytes, must_stop, doomed: PerSpace::default(), imported_functions: 0, above: Vec::new() };
        let mut supertype = None;
        scan(bytes, Scope::Declarations, must_stop, &mut |item, id| match item.kind {
            Kind::Index(Space::Type) => supertype = Some(item.value as usize),
            Kind::Group(Part::Defines(space)) => {
                removal.doomed.get(space).into_iter().for_each(|flags| flags.push(is_doomed(space, flags.len())));
                removal.imported_functions += i64::from(space == Space::Function && id == section::IMPORT);
                if space == Space::Type {
                    let earlier = supertype.take().filter(|&index| index < removal.above.len());
                    removal.above.push(earlier.map_or_else(|| abstract_type(item), |index| index as i32));
                }
            }
            _ => {}
        })?;
        Some(removal)
    }

    /// Plans the removal of every definition that no code needs. A function whose body is only a stub is not kept for
    /// its own sake, and a type does not keep the types that it mentions.
    pub fn of_unused(bytes: &'a [u8], must_stop: &'a dyn Fn() -> bool) -> Option<Removal<'a>> {
        let mut removal = Removal::of(bytes, must_stop, |_, _| true)?;
        let (doomed, stub) = (&mut removal.doomed, code::stub_body());
        let (mut function, mut next, mut has_ref_func) =
            (removal.imported_functions, PerSpace::<u32>::default(), false);
        // `targets` lists what the definitions refer to. `owners` has each definition with the start of its part of
        // that list.
        let (mut targets, mut owners, mut first_target) = (Vec::new(), Vec::new(), 0);
        scan(bytes, Scope::All, must_stop, &mut |item, id| {
            let is_entry = matches!(item.kind, Kind::Group(Part::Defines(_))) || item.op().is_some();
            item.own_nodes(&mut |node| match node.target(id) {
                Some((space, index)) if id == section::CODE => doomed.set(space, index, false),
                Some((space, index)) if is_entry && id != section::TYPE => targets.push((space, index as u32)),
                _ => {}
            });
            match item.kind {
                Kind::Instruction(op) => has_ref_func |= op.class == Class::RefFunc && id == section::CODE,
                Kind::Sized(Region::Body) => {
                    if *item != stub {
                        doomed.set(Space::Function, function, false);
                    }
                    function += 1;
                }
                Kind::Group(Part::Defines(space)) if space != Space::Type => {
                    let Some(index) = next.get(space) else { return };
                    owners.push((space, *index, first_target));
                    (*index, first_target) = (*index + 1, targets.len() as u32);
                }
                _ => {}
            }
        })?;
        // `ref.func` needs its function to be declared, and any element segment may be what declares it.
        if has_ref_func {
            doomed.get(Space::Element)?.fill(false);
        }
        // Outside of types, a definition refers only to earlier ones.
        for (owner, index, first) in owners.into_iter().rev() {
            let is_needed = !doomed.has(owner, index.into());
            for (space, index) in targets.drain(first as usize..).filter(|_| is_needed) {
                doomed.set(space, index.into(), false);
            }
        }
        Some(removal)
    }

    /// Returns the module without the chosen definitions, and without the entries that depend on them. A reference to a
    /// removed type becomes a reference to its nearest remaining supertype, which preserves every subtype relation. An
    /// instruction that named a removed definition becomes `unreachable`.
    pub fn apply(mut self) -> Option<Vec<u8>> {
        loop {
            let (bytes, must_stop) = (self.bytes, self.must_stop);
            let mut pass = Pass::new(&mut self);
            let module = rewrite(bytes, Scope::All, must_stop, &mut |item, id| pass.keeps(item, id))?;
            // The new indices are right only if every removal was known when the pass began. Otherwise, run another
            // pass.
            if !pass.has_doomed_more {
                return Some(module);
            }
        }
    }
}

fn abstract_type(definition: &Node) -> i32 {
    let form = definition.children.iter().rfind(|node| node.kind == Kind::Byte(Flag::Form));
    let heap =
        form.and_then(|form| defined::Kind::from_code(form.value as u8)).map_or(Heap::STRUCT, defined::Kind::heap);
    heap.code().map_or(0, type_code) as i32
}

struct Pass<'a, 'b> {
    removal: &'a mut Removal<'b>,
    /// For each index, and for one past the last, the number of removed definitions before it.
    removed_before: PerSpace<Vec<u32>>,
    /// For each type, its new index. For a removed type, the new index or the type code of its nearest remaining
    /// supertype.
    nearest: Vec<i32>,
    next: PerSpace<i64>,
    bodies: i64,
    is_constant_broken: bool,
    has_lost_entries: bool,
    has_doomed_more: bool,
}

impl<'a, 'b> Pass<'a, 'b> {
    fn new(removal: &'a mut Removal<'b>) -> Pass<'a, 'b> {
        let running_total = |flags: &Vec<bool>| {
            let mut total = 0;
            flags.iter().chain([&false]).map(|&flag| (total, total += u32::from(flag)).0).collect()
        };
        let removed_before = PerSpace(removal.doomed.0.each_ref().map(running_total));
        let (mut nearest, mut kept) = (Vec::with_capacity(removal.above.len()), 0);
        for (index, &above) in (0..).zip(&removal.above) {
            let is_kept = !removal.doomed.has(Space::Type, index);
            nearest.push(if is_kept { kept } else { usize::try_from(above).map_or(above, |above| nearest[above]) });
            kept += i32::from(is_kept);
        }
        Pass {
            removal,
            removed_before,
            nearest,
            next: PerSpace::default(),
            bodies: 0,
            is_constant_broken: false,
            has_lost_entries: false,
            has_doomed_more: false,
        }
    }

    fn renumbered(&mut self, space: Space, index: i64) -> i64 {
        let removed = self.removed_before.get(space).map_or(0, |totals| totals[(index as usize).min(totals.len() - 1)]);
        index.wrapping_sub(removed.into())
    }

    /// Renumbers a node, and returns whether it still refers to something.
    fn follow(&mut self, node: &mut Node, id: u8) -> bool {
        let Some(space) = node.space() else { return true };
        let is_gone = self.removal.doomed.has(space, node.value);
        if !is_gone || (node.heap().is_none() && id != section::TYPE) {
            node.value = self.renumbered(space, node.value);
            return !is_gone;
        }
        node.value = self.nearest[node.value as usize].into();
        match (&mut node.kind, node.value) {
            (_, 0..) => {}
            (Kind::Type { prefix, .. }, _) => {
                prefix.take_if(|prefix| *prefix == NULLABLE);
                node.padding = 0;
            }
            _ => return false,
        }
        true
    }

    fn keeps(&mut self, item: &mut Node, id: u8) -> bool {
        let mut is_whole = true;
        item.own_nodes(&mut |node| is_whole &= self.follow(node, id));
        let is_empty = |node: &Node| node.children.last() == Some(&Node::list(Vec::new()));
        let is_kept = match item.kind {
            Kind::Instruction(op) => {
                if id != section::CODE {
                    self.is_constant_broken |= !is_whole;
                } else if !is_whole && !op.class.is_structural() {
                    *item = code::unreachable();
                }
                true
            }
            Kind::Group(Part::Expression) => !take(&mut self.is_constant_broken),
            Kind::Group(Part::Defines(space)) => {
                let index = self.next.get(space).map_or(0, |next| (*next, *next += 1).0);
                let is_broken = take(&mut self.is_constant_broken) || !is_whole;
                if let Some(flag) = self.removal.doomed.flag(space, index).filter(|flag| is_broken && !**flag) {
                    (*flag, self.has_doomed_more) = (true, true);
                }
                !self.removal.doomed.has(space, index)
            }
            Kind::Group(Part::RecGroup) => !(self.has_lost_entries && is_empty(item)),
            Kind::Sized(Region::Body) => {
                self.bodies += 1;
                !self.removal.doomed.has(Space::Function, self.removal.imported_functions + self.bodies - 1)
            }
            Kind::Sized(Region::Section(_)) => {
                if let (section::DATA_COUNT, [count]) = (id, &mut item.children[..]) {
                    count.value = self.renumbered(Space::Data, count.value);
                }
                return !(take(&mut self.has_lost_entries) && is_empty(item)) && is_whole;
            }
            _ => is_whole,
        };
        self.has_lost_entries |= !is_kept;
        is_kept
    }
}
