//! The types and tags that the instructions of drafts need, related as those need them to be.

use super::Builder;
use crate::edit::{with_unsigned, write_signed};
use crate::wasm::Feature;
use crate::wasm::module::type_section::{DESCRIBES, DESCRIPTOR};
use crate::wasm::types::{Heap, ValType};

impl Builder<'_, '_> {
    pub(super) fn add_for_drafts(&mut self) {
        let can_use = |draft| self.features.coherent().has(draft) && self.has(Feature::GcTypes);
        let (descriptors, continuations) = (can_use(Feature::CustomDescriptors), can_use(Feature::StackSwitching));
        if descriptors && !self.choose.one_in(4) {
            let mut fields = vec![0x5f, self.choose.below(3) as u8];
            (0..fields[1]).for_each(|_| self.write_field(&mut fields));
            let first = self.add_described(&fields, None);
            (0..self.choose.below(3)).for_each(|_| _ = self.add_described(&fields, Some(first)));
        }
        if continuations && !self.choose.one_in(4) {
            self.add_continuations();
        }
    }

    /// A struct and its descriptor, perhaps below another such pair.
    fn add_described(&mut self, fields: &[u8], above: Option<u32>) -> u32 {
        let (first, mut entry) = (self.types, vec![0x4e, 2]);
        for (nth, clause, composite) in [(0, DESCRIPTOR, fields), (1, DESCRIBES, &[0x5f, 0])] {
            entry.extend([0x50, above.is_some().into()]);
            entry.extend(above.iter().flat_map(|above| with_unsigned(&[], above + nth)));
            entry.extend(with_unsigned(&[clause], first + 1 - nth));
            entry.extend(composite);
        }
        self.add_type(&entry, true);
        self.palette.add_defined(self.choose, self.types, false);
        self.types += 1;
        first
    }

    fn add_continuations(&mut self) {
        let [bound, answers, values, results] =
            [(); 4].map(|()| Vec::from_iter(self.choose.coin().then(|| self.palette.value(self.choose))));
        let values = if self.has(Feature::MultiValue) { values } else { Vec::new() };
        // What is left after a suspension, what can be bound to become that, and what can be switched to.
        let rest = self.add_continuation(&answers, &results, true).reference(self.choose.coin());
        self.add_continuation(&[&bound[..], &answers].concat(), &results, false);
        self.add_continuation(&[&bound[..], &[rest]].concat(), &results, false);
        // The type of a block that a handler can branch to.
        self.add_function_type(&[], &[&values[..], &[rest]].concat());
        self.add_tag_of(&values, &answers);
        self.add_tag_of(&[], &results);
    }

    fn add_continuation(&mut self, params: &[ValType], results: &[ValType], is_favourite: bool) -> Heap {
        let mut entry = vec![0x5d];
        write_signed(&mut entry, self.add_function_type(params, results).into(), 0);
        Heap::concrete(self.add_type(&entry, is_favourite))
    }
}
