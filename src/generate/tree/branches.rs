//! Branches, and the expressions that never return.

use wasm_encoder::{RefType, ValType};

use super::Generator;
use super::body::Label;
use super::expr::{Expr, Op, Typed};
use super::types::reference;

/// `types`, with one more on top.
pub(super) fn topped(types: &[ValType], top: ValType) -> Vec<ValType> {
    [types, &[top]].concat()
}

impl Generator<'_> {
    /// A label that is `suitable`, and its depth. The innermost was often made for the branch, so it is favoured.
    fn label(&mut self, suitable: impl Fn(&Label) -> bool) -> Option<(u32, Label)> {
        let candidates = if self.choose.coin() { &self.scope.labels[..1] } else { &self.scope.labels[..] };
        self.choose.entry(candidates, &suitable).or_else(|| self.choose.entry(&self.scope.labels, &suitable))
    }

    pub(super) fn never(&mut self, want: &[ValType]) -> Option<Typed> {
        Some(self.jump().leaving(want))
    }

    /// An expression after which the stack is polymorphic.
    pub(super) fn jump(&mut self) -> Expr {
        let can_rethrow = self.scope.labels.iter().any(|label| label.is_catch);
        let jump = match self.choose.below(10) {
            0 => None,
            // Catch arms are few, so each gets more than its share.
            _ if can_rethrow && self.choose.coin() => self.throw_again(),
            1 | 2 => self.branch(),
            3 => Some(self.operands(&self.scope.results.clone()).apply(Op::Return)),
            4 => self.branch_table_to_any(),
            5 | 6 => self.tail_call(),
            7 => self.throw(),
            _ => self.throw_again(),
        };
        jump.unwrap_or(Expr::Leaf(Op::Unreachable))
    }

    fn branch(&mut self) -> Option<Expr> {
        let (depth, label) = self.label(|_| true)?;
        Some(self.operands(&label.types).apply(Op::Br(depth)))
    }

    fn branch_table_to_any(&mut self) -> Option<Expr> {
        let (depth, label) = self.label(|_| true)?;
        if self.choose.one_in(3) {
            // Values that are never produced have the bottom type, so the labels need agree only in number.
            let operands = Expr::Leaf(Op::Unreachable).then(self.operands(&[ValType::I32]));
            let targets = self.targets(|_, other| other.types.len() == label.types.len());
            return Some(operands.apply(Op::BrTable(targets.into(), depth)));
        }
        let values = self.types.all_narrower(&mut self.choose, &label.types);
        self.branch_table(&values)
    }

    fn branch_table(&mut self, values: &[ValType]) -> Option<Expr> {
        let mut targets = self.targets(|this, label| this.types.all_match(values, &label.types));
        let default = targets.pop()?;
        Some(self.operands(&topped(values, ValType::I32)).apply(Op::BrTable(targets.into(), default)))
    }

    fn targets(&mut self, suitable: impl Fn(&Self, &Label) -> bool) -> Vec<u32> {
        let depths: Vec<u32> =
            (0..).zip(&self.scope.labels).filter(|(_, label)| suitable(self, label)).map(|(depth, _)| depth).collect();
        (0..self.choose.within(1..=4)).filter_map(|_| self.choose.among(depths.iter().copied())).collect()
    }

    /// Two nested blocks that take the values of one `br_table` at different types.
    pub(super) fn switch(&mut self, want: &[ValType]) -> Option<Typed> {
        let outer = if want.is_empty() { self.types.any_values(&mut self.choose, 2) } else { want.to_vec() };
        let values = self.types.all_narrower(&mut self.choose, &outer);
        let inner = self.types.all_wider(&mut self.choose, &values);
        let dispatch = |this: &mut Self| Some(this.branch_table(&values)?.leaving(&inner));
        Some(self.landing(outer, |this| Some(this.landing(inner.clone(), dispatch))))
    }

    /// What falls through has the label's types, however precise the operands were.
    pub(super) fn branch_if(&mut self, _: &[ValType]) -> Option<Typed> {
        let (depth, label) = self.label(|_| true)?;
        Some(self.operation(&topped(&label.types, ValType::I32), Op::BrIf(depth), &label.types))
    }

    pub(super) fn branch_on_null(&mut self, want: &[ValType]) -> Option<Typed> {
        let (depth, label) = self.label(|_| true)?;
        let tested = self.last_reference_or_any(want).heap_type;
        let [params, results] = [true, false].map(|nullable| topped(&label.types, reference(nullable, tested)));
        Some(self.operation(&params, Op::BrOnNull(depth), &results))
    }

    fn last_reference_or_any(&mut self, types: &[ValType]) -> RefType {
        if let [.., ValType::Ref(ty)] = types { *ty } else { self.types.any_reference(&mut self.choose) }
    }

    /// One case of a type switch, perhaps with values that ride along under the reference.
    pub(super) fn type_test_block(&mut self, want: &[ValType]) -> Option<Typed> {
        let carried = ValType::Ref(self.last_reference_or_any(want));
        let extras = if self.choose.coin() { self.types.any_values(&mut self.choose, 2) } else { Vec::new() };
        Some(self.landing(topped(&extras, carried), |this| this.branch_on_type(&[])))
    }

    /// `br_on_non_null`, `br_on_cast` or `br_on_cast_fail`.
    pub(super) fn branch_on_type(&mut self, _: &[ValType]) -> Option<Typed> {
        let (relative_depth, label) = self.label(|label| label.types.last().is_some_and(ValType::is_reference))?;
        let (&ValType::Ref(carried), extras) = label.types.split_last()? else { return None };
        let (operand, op, remains) = match self.choose.below(5) {
            0 => (carried.nullable(true), Op::BrOnNonNull(relative_depth), None),
            1 | 2 => {
                let to = self.types.narrower_reference(&mut self.choose, carried);
                let from = self.types.wider_reference(&mut self.choose, to);
                let op = Op::BrOnCast { relative_depth, from_ref_type: from, to_ref_type: to };
                (from, op, Some(from.nullable(from.nullable && !to.nullable)))
            }
            _ => {
                let mut from = self.types.narrower_reference(&mut self.choose, carried);
                let mut to = self.types.narrower_reference(&mut self.choose, from);
                // A null that passes the cast never reaches the label, which may then be non-nullable.
                if self.choose.one_in(3) {
                    (from.nullable, to.nullable) = (true, true);
                }
                (from, Op::BrOnCastFail { relative_depth, from_ref_type: from, to_ref_type: to }, Some(to))
            }
        };
        let results: Vec<_> = extras.iter().copied().chain(remains.map(ValType::Ref)).collect();
        Some(self.operation(&topped(extras, ValType::Ref(operand)), op, &results))
    }
}
