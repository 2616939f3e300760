//! Makes nearly valid modules by applying one or two edits to a valid one. Unlike `dead-code`, it aims at the rules
//! outside of dead code.

mod drafts;
mod encoding;
mod instructions;
mod structure;
mod types;

use super::base_module::base_module;
use super::choices::Choices;
use super::laws::{slices, valid_modules};
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::wasm::types::Space;
use crate::wasm::{self, Features};

const MUTANTS: usize = 64;
/// How many edits to try for one mutation, since an edit may find nothing to apply to.
const ATTEMPTS: usize = 8;
/// Past this size a module's bodies are left as they are, since each mutant would copy a node for every instruction.
const LARGE: usize = 64 << 10;

/// An edit returns `None` if the module has nothing for it to change.
type Edit = fn(&mut Mutator<'_, '_>) -> Option<()>;

/// The edits, with their weights. To add one, write it in the file with similar edits and list it here.
const EDITS: &[(u8, Edit)] = &[
    (4, types::toggle_nullability),
    (5, types::replace_type),
    (3, types::toggle_mutability),
    (2, types::toggle_finality),
    (3, types::set_supertypes),
    (2, types::move_group_boundary),
    (3, types::add_subtype),
    (3, types::replace_limits),
    (5, instructions::shift_index),
    (3, instructions::swap_for_sibling),
    (2, instructions::rearrange),
    (4, instructions::edit_constant),
    (2, instructions::edit_number),
    (3, structure::edit_list),
    (2, structure::edit_sections),
    (3, structure::add_segment),
    (2, structure::add_declaration),
    (7, encoding::pad),
    (3, encoding::malform_integer),
    (3, encoding::flip_flag),
    (2, encoding::stray_type_code),
    (1, encoding::stray_opcode),
    (1, encoding::misstate_size),
    (2, encoding::edit_name),
    (1, encoding::damage_bytes),
];

struct Mutator<'a, 'b> {
    choose: &'a mut Choices<'b>,
    module: Node,
    /// Only the draft proposals in this set matter. Edits use any other feature whether it is on or not.
    features: Features,
}

impl Mutator<'_, '_> {
    /// Returns a random node for which `wanted` holds, or `None` if there is no such node.
    fn node(&mut self, wanted: impl Fn(&Node) -> bool) -> Option<&mut Node> {
        let count = self.module.count(&wanted);
        self.module.find_mut(self.choose.below(count), &wanted)
    }

    /// Changes a random node for which `wanted` holds.
    fn change(
        &mut self,
        wanted: impl Fn(&Node) -> bool,
        change: impl FnOnce(&mut Choices<'_>, &mut Node) -> Option<()>,
    ) -> Option<()> {
        let nth = self.choose.below(self.module.count(&wanted));
        change(self.choose, self.module.find_mut(nth, &wanted)?)
    }

    /// Returns a random index of `space`. One time in eight, it is the first index that is out of range.
    fn index(&mut self, space: Space) -> u32 {
        let count = self.module.count(&|node| node.defines(space));
        (if self.choose.one_in(8) { count } else { self.choose.below(count) }) as u32
    }

    fn mutant(&mut self) -> Vec<u8> {
        self.edit();
        if self.choose.one_in(5) {
            self.edit();
        }
        self.module.encode()
    }

    fn edit(&mut self) {
        if self.features.has_drafts() && self.choose.one_in(3) && drafts::edit(self).is_some() {
            return;
        }
        let total: usize = EDITS.iter().map(|&(weight, _)| usize::from(weight)).sum();
        for _ in 0..ATTEMPTS {
            let mut weighted = EDITS.iter().flat_map(|&(weight, edit)| std::iter::repeat_n(edit, weight.into()));
            if weighted.nth(self.choose.below(total)).is_some_and(|edit| edit(self).is_some()) {
                return;
            }
        }
    }
}

pub(super) fn mutant_of(choose: &mut Choices<'_>, module: Node, features: Features) -> Vec<u8> {
    Mutator { choose, module, features }.mutant()
}

fn parse(bytes: &[u8]) -> Node {
    edit::parse(bytes, if bytes.len() > LARGE { Bodies::Raw } else { Bodies::Parsed })
}

/// Returns `bytes` with one or two edits. `bytes` need not be a valid module.
pub(crate) fn mutant(choices: &[u8], bytes: &[u8]) -> Vec<u8> {
    mutant_of(&mut Choices::new(choices), parse(bytes), Features::ALL)
}

/// Appends mutants of some valid modules to `out`. With `may_switch_off`, a case may have fewer features than
/// `features`.
pub(super) fn generate(
    choose: &mut Choices<'_>,
    features: Features,
    may_switch_off: bool,
    seeds: &[Vec<u8>],
    out: &mut Vec<Case>,
) {
    // Using a feature that is off is a near miss too.
    let base_features = if choose.one_in(16) { Features::ALL } else { features };
    let bases = match choose.below(4) {
        1.. if !seeds.is_empty() => vec![choose.of(seeds)],
        // With no code, every edit lands on a declaration.
        0 => {
            let module = base_module(choose, base_features).0.encode();
            slices(choose, module)
        }
        _ => valid_modules(choose, base_features),
    };
    for bytes in &bases {
        if may_switch_off
            && choose.one_in(2 * bases.len())
            && let Ok(needed) = wasm::needed_features(bytes)
        {
            out.extend(choose.among(needed.iter()).map(|feature| Case::wasm(bytes.clone(), features.without(feature))));
        }
        let module = parse(bytes);
        let mut mutator = Mutator { choose, module: module.clone(), features };
        for _ in 0..MUTANTS.div_ceil(bases.len()) {
            out.push(Case::wasm(mutator.mutant(), features));
            if mutator.choose.exhausted() {
                return;
            }
            mutator.module.restore(&module);
        }
    }
}
