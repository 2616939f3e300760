//! Subtyping, which the specification calls matching.

use super::defined::{Defined, DefinedTypes, Field, Kind};
use super::types::{Heap, ValType};

impl DefinedTypes {
    /// Whether `sub` matches `sup`. It also serves for storage types.
    #[inline]
    pub fn matches(&self, sub: ValType, sup: ValType) -> bool {
        sub == sup || self.strictly_matches(sub, sup)
    }

    fn strictly_matches(&self, sub: ValType, sup: ValType) -> bool {
        match (sub.heap(), sup.heap()) {
            (Some(lower), Some(upper)) => (sup.is_nullable() || !sub.is_nullable()) && self.heap_matches(lower, upper),
            _ => sub == ValType::BOTTOM,
        }
    }

    pub fn all_match(&self, subs: &[ValType], sups: &[ValType]) -> bool {
        subs.len() == sups.len() && (subs == sups || subs.iter().zip(sups).all(|(&sub, &sup)| self.matches(sub, sup)))
    }

    /// Returns the first pair of types that do not match, or `None` if all match or the lists differ in length.
    pub fn unmatched(&self, subs: &[ValType], sups: &[ValType]) -> Option<(ValType, ValType)> {
        let mut pairs = subs.iter().copied().zip(sups.iter().copied());
        pairs.find(|&(sub, sup)| !self.matches(sub, sup)).filter(|_| subs.len() == sups.len())
    }

    /// Returns the pair of value or storage types that keeps `sub` from matching `sup`, or `None` if no such pair is
    /// the reason.
    pub fn unmatched_parts(&self, sub: &Defined, sup: &Defined) -> Option<(ValType, ValType)> {
        if sub.kind != sup.kind {
            return None;
        }
        if sub.kind == Kind::Function {
            return self
                .unmatched(self.params(sup), self.params(sub))
                .or_else(|| self.unmatched(self.results(sub), self.results(sup)));
        }
        let (sub, sup) = self.fields(sub).zip(self.fields(sup)).find(|&(sub, sup)| !self.field_matches(sub, sup))?;
        // A mutable field must match both ways.
        let backwards = || self.unmatched(&[sup.storage], &[sub.storage]).filter(|_| sub.mutable && sup.mutable);
        self.unmatched(&[sub.storage], &[sup.storage]).or_else(backwards)
    }

    #[inline]
    fn heap_matches(&self, sub: Heap, sup: Heap) -> bool {
        if sub == sup {
            return true;
        }
        if let (Some(lower), Some(upper)) = (sub.index(), sup.index()) {
            return !sup.is_exact() && self.ancestor(lower, self.all[upper as usize].depth) == upper;
        }
        match self.abstracted(sub) {
            Heap::BOTTOM => true,
            Heap::NONE => self.top(sup) == Heap::ANY,
            Heap::NOFUNC => self.top(sup) == Heap::FUNC,
            Heap::NOCONT => self.top(sup) == Heap::CONT,
            Heap::NOEXTERN => sup == Heap::EXTERN,
            Heap::NOEXN => sup == Heap::EXN,
            kind @ (Heap::I31 | Heap::STRUCT | Heap::ARRAY | Heap::EQ) => [kind, Heap::EQ, Heap::ANY].contains(&sup),
            kind => kind == sup,
        }
    }

    /// The least abstract heap type that `heap` matches.
    pub fn abstracted(&self, heap: Heap) -> Heap {
        heap.index().map_or(heap, |index| self.all[index as usize].kind.heap())
    }

    /// The top of the hierarchy that `heap` is in.
    pub fn top(&self, heap: Heap) -> Heap {
        match self.abstracted(heap) {
            Heap::FUNC | Heap::NOFUNC => Heap::FUNC,
            Heap::EXTERN | Heap::NOEXTERN => Heap::EXTERN,
            Heap::EXN | Heap::NOEXN => Heap::EXN,
            Heap::CONT | Heap::NOCONT => Heap::CONT,
            Heap::BOTTOM => Heap::BOTTOM,
            _ => Heap::ANY,
        }
    }

    /// Returns the ancestor of type `index` at `depth`, or the type itself if it is no deeper than that.
    fn ancestor(&self, mut index: u32, depth: u32) -> u32 {
        loop {
            let defined = &self.all[index as usize];
            index = match defined.supertype {
                Some(_) if defined.depth > depth && self.all[defined.shortcut as usize].depth >= depth => {
                    defined.shortcut
                }
                Some(supertype) if defined.depth > depth => supertype,
                _ => return index,
            };
        }
    }

    /// Sets a type's depth and shortcut. Shortcuts span 1, 3, 7... levels, as in a skew-binary list.
    pub fn place_below_supertype(&mut self, index: u32) {
        let Some(supertype) = self.all[index as usize].supertype else { return };
        let parent = self.all[supertype as usize];
        let far = self.all[parent.shortcut as usize];
        let spans_are_equal = parent.depth - far.depth == far.depth - self.all[far.shortcut as usize].depth;
        let defined = &mut self.all[index as usize];
        defined.depth = parent.depth + 1;
        defined.shortcut = if spans_are_equal { far.shortcut } else { supertype };
    }

    fn field_matches(&self, sub: Field, sup: Field) -> bool {
        if sup.mutable { sub == sup } else { !sub.mutable && self.matches(sub.storage, sup.storage) }
    }

    pub fn composite_matches(&self, sub: &Defined, sup: &Defined) -> bool {
        sub.kind == sup.kind
            && match sub.kind {
                Kind::Function => {
                    self.all_match(self.params(sup), self.params(sub))
                        && self.all_match(self.results(sub), self.results(sup))
                }
                Kind::Struct | Kind::Array | Kind::Continuation => {
                    sub.params >= sup.params
                        && self.fields(sub).zip(self.fields(sup)).all(|(sub, sup)| self.field_matches(sub, sup))
                }
            }
    }
}
