//! Blocks, loops and conditionals.

use wasm_encoder::{BlockType, ValType};

use super::Generator;
use super::body::Label;
use super::expr::{Expr, Op, Typed};

impl Label {
    pub(super) fn plain(types: &[ValType]) -> Label {
        Label { types: types.into(), is_catch: false }
    }
}

/// The type of a structured instruction, and the expression that pushes its parameters.
pub(super) struct Head {
    pub params: Vec<ValType>,
    pub results: Vec<ValType>,
    pub block_type: BlockType,
    pub operands: Expr,
}

impl Head {
    pub fn close(self, arms: Vec<(Op, Expr)>, close: Op) -> Typed {
        Typed { expr: self.operands.then(Expr::Structured(arms, close)), types: self.results }
    }
}

impl Generator<'_> {
    pub(super) fn head(&mut self, want: &[ValType]) -> Head {
        let results = self.types.all_narrower(&mut self.choose, want);
        let params = match self.choose.below(8) {
            1 => self.types.any_values(&mut self.choose, 2),
            2 => self.types.all_narrower(&mut self.choose, &results),
            _ => Vec::new(),
        };
        self.head_of(params, results)
    }

    fn head_of(&mut self, params: Vec<ValType>, results: Vec<ValType>) -> Head {
        let block_type = match (&params[..], &results[..]) {
            ([], []) => BlockType::Empty,
            ([], [ty]) if !self.choose.one_in(12) => BlockType::Result(*ty),
            _ => BlockType::FunctionType(self.types.intern(&params, &results)),
        };
        Head { operands: self.operands(&params), params, results, block_type }
    }

    /// Runs `inside` under one more label. The locals that it sets count as unset afterwards.
    fn under<T>(&mut self, label: Label, inside: impl FnOnce(&mut Self) -> T) -> T {
        let initialised = self.scope.initialised.len();
        self.scope.labels.insert(0, label);
        let made = inside(self);
        self.scope.labels.remove(0);
        self.scope.initialised.truncate(initialised);
        made
    }

    /// An arm that starts with `params` on the stack and ends with `results`.
    pub(super) fn arm(&mut self, label: Label, params: &[ValType], results: &[ValType]) -> Expr {
        self.under(label, |this| {
            if params.is_empty() {
                return this.expr(results);
            }
            let start = if this.choose.coin() { this.expr(&[]) } else { Expr::EMPTY };
            this.fit(start.leaving(params), results)
        })
    }

    /// A block that exists to be the target of a branch in `inside`.
    pub(super) fn landing(&mut self, results: Vec<ValType>, inside: impl FnOnce(&mut Self) -> Option<Typed>) -> Typed {
        let head = self.head_of(Vec::new(), results);
        let body = self.under(Label::plain(&head.results), |this| {
            let start = inside(this).unwrap_or_else(|| Expr::EMPTY.leaving(&[]));
            this.fit(start, &head.results)
        });
        let open = Op::Block(head.block_type);
        head.close(vec![(open, body)], Op::End)
    }

    pub(super) fn plain_arm(&mut self, head: &Head) -> Expr {
        self.arm(Label::plain(&head.results), &head.params, &head.results)
    }

    pub(super) fn block(&mut self, want: &[ValType]) -> Option<Typed> {
        let head = self.head(want);
        let arms = vec![(Op::Block(head.block_type), self.plain_arm(&head))];
        Some(head.close(arms, Op::End))
    }

    pub(super) fn repeat(&mut self, want: &[ValType]) -> Option<Typed> {
        let head = self.head(want);
        let arms = vec![(Op::Loop(head.block_type), self.arm(Label::plain(&head.params), &head.params, &head.results))];
        Some(head.close(arms, Op::End))
    }

    pub(super) fn conditional(&mut self, want: &[ValType]) -> Option<Typed> {
        let mut head = self.head(want);
        head.operands = head.operands.then(self.operands(&[ValType::I32]));
        let arms = vec![(Op::If(head.block_type), self.plain_arm(&head)), (Op::Else, self.plain_arm(&head))];
        Some(head.close(arms, Op::End))
    }

    /// The missing arm passes the parameters on, so they need only be subtypes of the results.
    pub(super) fn conditional_without_else(&mut self, want: &[ValType]) -> Option<Typed> {
        let params = self.types.all_narrower(&mut self.choose, want);
        let mut head = self.head_of(params, want.to_vec());
        head.operands = head.operands.then(self.operands(&[ValType::I32]));
        let arms = vec![(Op::If(head.block_type), self.plain_arm(&head))];
        Some(head.close(arms, Op::End))
    }
}
