//! Throwing, and catching with either `try_table` or the legacy `try`.

use wasm_encoder::{AbstractHeapType, Catch, ValType};

use super::body::Label;
use super::expr::{Expr, Op, Typed};
use super::types::{heap, reference};
use super::{Generator, Handlers};

/// A catch clause of `try_table` that has no label yet.
struct Clause {
    tag: Option<u32>,
    with_reference: bool,
    payload: Vec<ValType>,
}

impl Generator<'_> {
    pub(super) fn throw(&mut self) -> Option<Expr> {
        let (index, tag) = self.choose.entry(&self.declared.tags, |_| true)?;
        Some(self.operands(&tag.signature.params).apply(Op::Throw(index)))
    }

    pub(super) fn throw_again(&mut self) -> Option<Expr> {
        if self.handlers == Handlers::TryTable {
            return Some(self.operands(&[ValType::EXNREF]).apply(Op::ThrowRef));
        }
        let (depth, _) = self.choose.entry(&self.scope.labels, |label| label.is_catch)?;
        Some(Expr::Leaf(Op::Rethrow(depth)))
    }

    pub(super) fn handler(&mut self, want: &[ValType]) -> Option<Typed> {
        match self.handlers {
            Handlers::None => None,
            Handlers::Legacy => Some(self.legacy_try(want)),
            Handlers::TryTable if self.choose.one_in(4) => Some(self.try_table(want, None)),
            Handlers::TryTable => {
                let clause = self.clause();
                let caught = self.types.all_wider(&mut self.choose, &clause.payload);
                Some(self.landing(caught, |this| Some(this.try_table(want, Some(clause)))))
            }
        }
    }

    fn clause(&mut self) -> Clause {
        let tag = self.choose.entry(&self.declared.tags, |_| true).filter(|_| !self.choose.one_in(4));
        let mut payload = tag.as_ref().map_or_else(Vec::new, |(_, tag)| tag.signature.params.to_vec());
        let with_reference = self.choose.coin();
        payload.extend(with_reference.then_some(reference(false, heap(AbstractHeapType::Exn))));
        Clause { tag: tag.map(|(index, _)| index), with_reference, payload }
    }

    /// Labels are counted from outside the `try_table`.
    fn aim(&mut self, clause: Clause) -> Option<Catch> {
        let takes_payload = |label: &Label| self.types.all_match(&clause.payload, &label.types);
        let (label, _) = self.choose.entry(&self.scope.labels, takes_payload)?;
        Some(match (clause.tag, clause.with_reference) {
            (Some(tag), false) => Catch::One { tag, label },
            (Some(tag), true) => Catch::OneRef { tag, label },
            (None, false) => Catch::All { label },
            (None, true) => Catch::AllRef { label },
        })
    }

    fn try_table(&mut self, want: &[ValType], planned: Option<Clause>) -> Typed {
        let head = self.head(want);
        let clauses: Vec<_> = (0..self.choose.within(0..=3)).map(|_| self.clause()).chain(planned).collect();
        let catches = clauses.into_iter().filter_map(|clause| self.aim(clause)).collect();
        let arms = vec![(Op::TryTable(head.block_type, catches), self.plain_arm(&head))];
        head.close(arms, Op::End)
    }

    fn legacy_try(&mut self, want: &[ValType]) -> Typed {
        let head = self.head(want);
        let mut arms = vec![(Op::Try(head.block_type), self.plain_arm(&head))];
        if self.choose.one_in(4) {
            let depth = self.choose.below(self.scope.labels.len()) as u32;
            return head.close(arms, Op::Delegate(depth));
        }
        for _ in 0..self.choose.within(0..=2) {
            if let Some((index, tag)) = self.choose.entry(&self.declared.tags, |_| true) {
                arms.push((Op::Catch(index), self.catch_arm(&tag.signature.params, &head.results)));
            }
        }
        if self.choose.coin() {
            arms.push((Op::CatchAll, self.catch_arm(&[], &head.results)));
        }
        head.close(arms, Op::End)
    }

    fn catch_arm(&mut self, payload: &[ValType], results: &[ValType]) -> Expr {
        let label = Label { types: results.into(), is_catch: true };
        if self.choose.one_in(5) {
            // A `finally` clause: clean up, then let the exception go on.
            return self.arm(label, payload, &[]).apply(Op::Rethrow(0));
        }
        self.arm(label, payload, results)
    }
}
