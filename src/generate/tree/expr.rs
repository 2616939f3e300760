//! The expression tree, and its lowering to instructions.

use wasm_encoder::{ConstExpr, Encode, Instruction, ValType};

pub(super) type Op = Instruction<'static>;

pub(super) enum Expr {
    Leaf(Op),
    /// The operands, then the instruction that takes them.
    Apply(Box<Expr>, Op),
    Sequence(Vec<Expr>),
    /// Arms, each with the instruction that opens it (`if`, `else`, `catch`), then `end` or `delegate`.
    Structured(Vec<(Op, Expr)>, Op),
}

/// An expression and the most precise types known for what it leaves on the stack.
pub(super) struct Typed {
    pub expr: Expr,
    pub types: Vec<ValType>,
}

impl Expr {
    pub const EMPTY: Expr = Expr::Sequence(Vec::new());

    pub fn apply(self, op: Op) -> Expr {
        Expr::Apply(Box::new(self), op)
    }

    pub fn then(self, next: Expr) -> Expr {
        match self {
            Expr::Sequence(mut items) => {
                items.push(next);
                Expr::Sequence(items)
            }
            first => Expr::Sequence(vec![first, next]),
        }
    }

    pub fn leaving(self, types: &[ValType]) -> Typed {
        Typed { expr: self, types: types.to_vec() }
    }

    pub fn lower(&self, code: &mut Vec<u8>) {
        match self {
            Expr::Leaf(op) => op.encode(code),
            Expr::Apply(operands, op) => {
                operands.lower(code);
                op.encode(code);
            }
            Expr::Sequence(items) => items.iter().for_each(|item| item.lower(code)),
            Expr::Structured(arms, close) => {
                for (open, arm) in arms {
                    open.encode(code);
                    arm.lower(code);
                }
                close.encode(code);
            }
        }
    }

    pub fn lower_constant(&self) -> ConstExpr {
        let mut code = Vec::new();
        self.lower(&mut code);
        ConstExpr::raw(code)
    }
}
