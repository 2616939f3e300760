//! Grows a function body: picks a production for the types wanted, and makes what it leaves fit them.
//!
//! Expressions must be generated in the order in which they run, because that decides which locals are set.

use std::rc::Rc;

use wasm_encoder::{Function, ValType};

use super::Generator;
use super::expr::{Expr, Op, Typed};
use super::types::Signature;

#[derive(Clone)]
pub(super) struct Label {
    pub types: Rc<[ValType]>,
    /// Whether it belongs to a legacy catch arm, and so can be rethrown.
    pub is_catch: bool,
}

/// What is known at one point of a function.
#[derive(Default)]
pub(super) struct Scope {
    pub results: Rc<[ValType]>,
    /// Parameters first. More are added as the body needs them.
    pub locals: Vec<ValType>,
    /// The parameters, and the locals set in the blocks that are still open.
    pub initialised: Vec<u32>,
    /// Innermost first, so that a position is a branch depth.
    pub labels: Vec<Label>,
    fuel: usize,
    depth_left: usize,
}

/// Makes an expression, if it can, before it changes any state. It aims at the types given, but may leave others.
pub(super) type Production<'a> = fn(&mut Generator<'a>, &[ValType]) -> Option<Typed>;

/// How many productions are tried before settling for leaves.
const ATTEMPTS: usize = 8;

impl<'a> Generator<'a> {
    /// Productions that can leave any number of values. One that is listed twice is twice as likely.
    const GENERAL: &'a [Production<'a>] = &[
        Self::statement_before,
        Self::statement_before,
        Self::statement_after,
        Self::block,
        Self::repeat,
        Self::conditional,
        Self::conditional_without_else,
        Self::switch,
        Self::type_test_block,
        Self::branch_if,
        Self::branch_on_null,
        Self::branch_on_type,
        Self::call,
        Self::call,
        Self::handler,
        Self::handler,
        Self::never,
    ];
    const STATEMENTS: &'a [Production<'a>] = &[
        Self::discard,
        Self::discard,
        Self::discard,
        Self::set_variable,
        Self::struct_set,
        Self::array_set,
        Self::array_copy,
        Self::array_init,
        Self::table_update,
        Self::drop_segment,
    ];
    const NUMBERS: &'a [Production<'a>] = &[
        Self::numeric,
        Self::numeric,
        Self::numeric,
        Self::inspect_reference,
        Self::inspect_reference,
        Self::struct_get,
        Self::array_get,
        Self::table_size,
        Self::select,
        Self::tee,
    ];
    const REFERENCES: &'a [Production<'a>] = &[
        Self::struct_new,
        Self::struct_new,
        Self::array_new,
        Self::array_new_from_segment,
        Self::struct_get,
        Self::array_get,
        Self::table_get,
        Self::i31_new,
        Self::cast,
        Self::assert_non_null,
        Self::convert,
        Self::select,
        Self::tee,
    ];

    pub(super) fn body(&mut self, Signature { params, results }: Signature, fuel: usize) -> Function {
        self.scope = Scope {
            results: results.clone(),
            locals: params.to_vec(),
            initialised: (0..params.len() as u32).collect(),
            labels: vec![Label { types: results.clone(), is_catch: false }],
            fuel,
            depth_left: self.choose.within(2..=5),
        };
        let mut body = Expr::EMPTY;
        while self.scope.fuel > fuel / 3 && !self.choose.exhausted() {
            body = body.then(self.expr(&[]));
        }
        let mut code = Vec::new();
        body.then(self.expr(&results)).apply(Op::End).lower(&mut code);
        let mut function = Function::new_with_locals_types(self.scope.locals[params.len()..].iter().copied());
        function.raw(code);
        function
    }

    /// An expression that leaves subtypes of `want`.
    pub(super) fn expr(&mut self, want: &[ValType]) -> Expr {
        self.typed(want).expr
    }

    fn typed(&mut self, want: &[ValType]) -> Typed {
        if self.scope.fuel == 0 || self.scope.depth_left == 0 || self.choose.exhausted() {
            return self.leaves(want);
        }
        self.scope.fuel -= 1;
        self.scope.depth_left -= 1;
        let typed = match (0..ATTEMPTS).find_map(|_| self.attempt(want)) {
            Some(typed) if self.types.all_match(&typed.types, want) => typed,
            Some(typed) => self.fit(typed, want).leaving(want),
            None => self.leaves(want),
        };
        self.scope.depth_left += 1;
        typed
    }

    fn attempt(&mut self, want: &[ValType]) -> Option<Typed> {
        let productions = match want {
            _ if self.choose.one_in(3) => Self::GENERAL,
            [] => Self::STATEMENTS,
            [ValType::Ref(_)] => Self::REFERENCES,
            [_] => Self::NUMBERS,
            _ => return Some(self.operands(want).leaving(want)),
        };
        self.choose.of(productions)(self, want)
    }

    fn leaves(&mut self, want: &[ValType]) -> Typed {
        match want {
            [ty] => self.leaf(*ty),
            _ => Expr::Sequence(want.iter().map(|&ty| self.leaf(ty).expr).collect()).leaving(want),
        }
    }

    /// Uses up the values on top of the stack until the rest are a start on `want`, then pushes what is missing.
    pub(super) fn fit(&mut self, Typed { mut expr, mut types }: Typed, want: &[ValType]) -> Expr {
        while !want.get(..types.len()).is_some_and(|start| self.types.all_match(&types, start)) {
            let Some(top) = types.pop() else { break };
            expr = expr.apply(self.consumer(top));
        }
        match &want[types.len()..] {
            [] => expr,
            missing => expr.then(self.operands(missing)),
        }
    }

    /// The operands of an instruction. One may never return, and then stands in for any before it.
    pub(super) fn operands(&mut self, want: &[ValType]) -> Expr {
        let mut operands = Vec::with_capacity(want.len());
        let mut rest = want;
        if !want.is_empty() && self.scope.fuel > 0 && self.choose.one_in(10) {
            self.scope.fuel -= 1;
            let position = self.choose.below(want.len());
            for &ty in &want[..position] {
                if self.choose.one_in(3) {
                    operands.push(self.operand(ty));
                }
            }
            operands.push(self.jump());
            rest = &want[position + 1..];
        }
        operands.extend(rest.iter().map(|&ty| self.operand(ty)));
        Expr::Sequence(operands)
    }

    fn operand(&mut self, want: ValType) -> Expr {
        let want = if self.choose.one_in(3) { self.types.narrower(&mut self.choose, want) } else { want };
        if self.choose.coin() { self.expr(&[want]) } else { self.leaf(want).expr }
    }

    /// An instruction of type `params -> results`, with its operands.
    pub(super) fn operation(&mut self, params: &[ValType], op: Op, results: &[ValType]) -> Typed {
        self.operands(params).apply(op).leaving(results)
    }

    fn statement_before(&mut self, want: &[ValType]) -> Option<Typed> {
        let statement = self.expr(&[]);
        let Typed { expr, types } = self.typed(want);
        Some(Typed { expr: statement.then(expr), types })
    }

    /// The values are pushed early, and wait on the stack while a statement runs.
    fn statement_after(&mut self, want: &[ValType]) -> Option<Typed> {
        let Typed { expr, types } = self.typed(want);
        Some(Typed { expr: expr.then(self.expr(&[])), types })
    }

    /// Computes a value for its own sake, most often of a type that an aggregate can yield.
    fn discard(&mut self, _: &[ValType]) -> Option<Typed> {
        let fields = self.types.structs().flat_map(|(_, fields)| fields.iter().copied());
        let field = self.choose.among(fields.chain(self.types.arrays().map(|(_, element)| element)));
        let ty = match field {
            Some(field) if self.choose.one_in(3) => field.element_type.unpack(),
            _ => self.types.any_value(&mut self.choose),
        };
        Some(self.typed(&[ty]))
    }

    fn select(&mut self, want: &[ValType]) -> Option<Typed> {
        let ty = self.types.narrower(&mut self.choose, *want.first()?);
        let op = if ty.is_reference() || self.choose.one_in(3) { Op::TypedSelect(ty) } else { Op::Select };
        Some(self.operation(&[ty, ty, ValType::I32], op, &[ty]))
    }
}
