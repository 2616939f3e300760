//! Blocks, branches, calls and exceptions.

use super::values::Type;
use super::{Builder, Construct, Frame, Signature};
use crate::wasm::Feature;

impl Builder<'_, '_> {
    pub(super) fn enter(&mut self, label: Vec<Type>, stack: Vec<Type>) {
        let is_skipped = self.frames.last().is_some_and(|outer| outer.is_skipped || outer.is_polymorphic);
        self.frames.push(Frame { label, is_loop: false, is_skipped, stack, is_polymorphic: false });
    }

    /// The code of an arm of the current block, which starts with `stack`.
    fn arm(&mut self, stack: &[Type], results: &[Type]) {
        let frame = self.frame();
        (frame.stack, frame.is_polymorphic) = (stack.to_vec(), false);
        self.steps();
        self.end_with(results);
    }

    fn leave(&mut self, results: &[Type]) {
        self.frames.pop();
        self.apply("end", 0, results);
        self.after_label();
    }

    /// An engine that fuses neighbouring instructions must not do so across the target of a branch.
    fn after_label(&mut self) {
        if let Some(&ty) = self.frame().stack.last()
            && self.uses(Construct::Local)
            && self.choose.one_in(3)
        {
            let local = self.local(ty);
            self.emit(format_args!("local.tee {local}"));
        }
    }

    /// Puts the parameters of a new block on the stack.
    fn block_signature(&mut self) -> Signature {
        // A branch that leaves the wrong number of operands shows only in a value below the block.
        if !self.frame().is_polymorphic && self.choose.coin() {
            self.push(Type::I64);
        }
        let params = if self.has_multi_value() && !self.choose.one_in(3) { self.some_types(3) } else { Vec::new() };
        self.supply(&params);
        // A `br_table` needs labels that are alike.
        let is_like_outer = self.uses(Construct::BrTable) && !self.frame().is_loop && self.choose.coin();
        Signature { params, results: if is_like_outer { self.frame().label.clone() } else { self.result_types() } }
    }

    pub(super) fn block(&mut self, keyword: &str) {
        let Signature { params, results } = self.block_signature();
        self.block_of(keyword, params, results);
    }

    pub(super) fn block_of(&mut self, keyword: &str, params: Vec<Type>, results: Vec<Type>) {
        let (signature, is_loop) = (Signature { params, results }, keyword == "loop");
        self.apply(format_args!("{keyword} {signature}"), signature.params.len(), &[]);
        self.enter(if is_loop { &signature.params } else { &signature.results }.clone(), signature.params.clone());
        self.frame().is_loop = is_loop;
        // Code that ends in a terminator would never get to the branch back.
        if is_loop && !self.choose.one_in(4) {
            self.after_label();
            self.some_steps();
            self.repeat(0);
            self.perhaps_terminate(4);
        } else {
            self.steps();
        }
        self.end_with(&signature.results);
        self.leave(&signature.results);
    }

    pub(super) fn conditional(&mut self) {
        let signature = self.block_signature();
        let condition = self.selector(2);
        let Signature { params, results } = &signature;
        self.apply(format_args!("if {signature}"), params.len(), &[]);
        self.enter(results.clone(), Vec::new());
        let is_skipped = self.frame().is_skipped;
        self.frame().is_skipped = is_skipped || condition == Some(0);
        self.arm(params, results);
        if params != results || self.choose.coin() {
            self.emit("else");
            self.frame().is_skipped = is_skipped || condition == Some(1);
            self.arm(params, results);
        }
        self.leave(results);
    }

    fn label(&self, depth: usize) -> &Frame {
        &self.frames[self.frames.len() - 1 - depth]
    }

    /// The labels of blocks that are no loops, the innermost first. That of `run` would skip the last of the folding.
    fn forward_labels(&self) -> Vec<usize> {
        (0..self.frames.len() - usize::from(self.is_run)).filter(|&depth| !self.label(depth).is_loop).collect()
    }

    /// Mostly a near one, so that little code is skipped.
    fn forward_label(&mut self) -> usize {
        let labels = self.forward_labels();
        labels[self.choose.of(&[0, 0, 0, 0, 1, 1, 2, 3, 7]).min(labels.len() - 1)]
    }

    /// Supplies what a branch takes, often on top of values that it must drop.
    fn supply_over_surplus(&mut self, types: &[Type]) {
        if self.frame().is_polymorphic || self.choose.one_in(3) {
            return self.supply(types);
        }
        self.some_types(2).iter().chain(types).for_each(|&ty| self.push(ty));
    }

    /// Goes back to the loop at `depth` a few times.
    fn repeat(&mut self, depth: usize) {
        let (counter, rounds) = (self.declare(Type::I32, false), self.choose.within(2..=4));
        let test = format!("local.get {counter} i32.const 1 i32.add local.tee {counter} i32.const {rounds} i32.lt_u");
        let types = self.label(depth).label.clone();
        if self.uses(Construct::BrIf) && !self.choose.one_in(4) || self.choose.coin() {
            self.supply_over_surplus(&types);
            return self.apply(format_args!("{test} br_if {depth}"), types.len(), &types);
        }
        self.emit(format_args!("{test} if"));
        self.enter(Vec::new(), Vec::new());
        self.supply_over_surplus(&types);
        if self.uses(Construct::BrTable) {
            self.br_table(depth + 1);
        } else {
            self.emit(format_args!("br {}", depth + 1));
        }
        self.dead_code();
        self.end_with(&[]);
        self.leave(&[]);
    }

    pub(super) fn br_if(&mut self) {
        let depth = self.choose.below(self.frames.len());
        if self.label(depth).is_loop {
            return self.repeat(depth);
        }
        let depth = self.forward_label();
        let types = self.label(depth).label.clone();
        self.supply_over_surplus(&types);
        self.selector(2);
        self.apply(format_args!("br_if {depth}"), types.len(), &types);
    }

    /// To the label at `depth`, and others that take the same.
    fn br_table(&mut self, depth: usize) {
        let mut alike = self.forward_labels();
        alike.retain(|&other| self.label(other).label == self.label(depth).label);
        alike.push(depth);
        let targets: String = (0..self.choose.within(1..=4)).map(|_| format!(" {}", self.choose.of(&alike))).collect();
        if self.choose.one_in(6) {
            self.emit("i32.const -1");
        } else {
            self.selector(4);
        }
        self.emit(format_args!("br_table{targets}"));
    }

    /// Emits an instruction that never falls through, if it finds one.
    pub(super) fn terminator(&mut self) -> bool {
        use Construct::*;
        let constructs = self.constructs;
        let kinds = [Br, Br, Br, BrTable, BrTable, BrTable, Return, Unreachable, TailCall, Try];
        let is_idle = self.frame().is_skipped || self.frame().is_polymorphic;
        match self.choose.among(kinds.into_iter().filter(|&kind| constructs >> kind as u32 & 1 == 1)) {
            Some(kind @ (Br | BrTable)) => {
                let depth = self.forward_label();
                self.supply_over_surplus(&self.label(depth).label.clone());
                if kind == Br { self.emit(format_args!("br {depth}")) } else { self.br_table(depth) }
            }
            Some(Return) => {
                self.supply_over_surplus(&self.frames[0].label.clone());
                self.emit(if self.is_run && !is_idle { "global.get 0 i64.add return" } else { "return" });
            }
            Some(Unreachable) if is_idle || self.choose.one_in(16) => self.emit("unreachable"),
            // It would leave the block of `run` that catches everything.
            Some(TailCall) if self.has(Feature::TailCall) && !(self.is_run && self.has_tags) => {
                let is_indirect = self.uses(IndirectCall) && self.choose.coin();
                return self.call(is_indirect, true);
            }
            Some(Try) if self.has_tags => self.throw(),
            _ => return false,
        }
        true
    }

    /// Returns whether there was a function to call.
    pub(super) fn call(&mut self, is_indirect: bool, is_tail: bool) -> bool {
        let callees = &self.functions[..if is_indirect { self.in_table } else { self.functions.len() }];
        let callee = self.choose.entry(callees, |callee| !is_tail || callee.results == self.frames[0].label);
        let Some((index, signature)) = callee else { return false };
        self.supply_over_surplus(&signature.params);
        let prefix = if is_tail { "return_" } else { "" };
        let text = if !is_indirect {
            format!("{prefix}call {index}")
        } else if self.has(Feature::FunctionReferences) && self.choose.coin() {
            format!("ref.func 0 {prefix}call_ref {}", self.type_of_first_function())
        } else {
            let slot = if self.may_lack() { "" } else { "i32.const 0" };
            format!("{slot} {prefix}call_indirect {signature}")
        };
        self.apply(text, signature.params.len(), &signature.results);
        true
    }

    /// It is declared right after those for garbage collection.
    fn type_of_first_function(&self) -> usize {
        if self.types.contains(&Type::Any) { 3 } else { 0 }
    }

    fn throw(&mut self) {
        let tag = self.choose.below(2);
        self.supply_over_surplus(&[Type::I64][tag..]);
        self.emit(format_args!("throw {tag}"));
    }

    /// The body of a `try` or `try_table`, which throws more often than other code.
    fn throwing_arm(&mut self, params: &[Type], results: &[Type]) {
        self.enter(results.to_vec(), params.to_vec());
        self.steps();
        if !self.frame().is_polymorphic && self.choose.coin() {
            self.throw();
            self.dead_code();
        }
        self.end_with(results);
    }

    pub(super) fn try_block(&mut self) {
        if self.is_legacy {
            let signature = self.block_signature();
            self.apply(format_args!("try {signature}"), signature.params.len(), &[]);
            self.throwing_arm(&signature.params, &signature.results);
            for (clause, caught) in [("catch 0", &[Type::I64][..]), ("catch_all", &[])] {
                if !self.choose.one_in(3) {
                    self.emit(clause);
                    self.arm(caught, &signature.results);
                }
            }
            return self.leave(&signature.results);
        }
        let (clause, caught) = self.choose.of(&[("catch 0", &[Type::I64][..]), ("catch 1", &[]), ("catch_all", &[])]);
        self.emit(format_args!("block {}", Signature { params: Vec::new(), results: caught.to_vec() }));
        self.enter(caught.to_vec(), Vec::new());
        let signature = self.block_signature();
        self.apply(format_args!("try_table {signature} ({clause} 0)"), signature.params.len(), &[]);
        self.throwing_arm(&signature.params, &signature.results);
        self.leave(&signature.results);
        self.end_with(caught);
        self.leave(caught);
    }

    /// Code that gives an `i64`, and from which no exception escapes.
    pub(super) fn catch_everything(&mut self) {
        self.emit("block (result i64) block");
        self.enter(vec![Type::I64], Vec::new());
        self.enter(Vec::new(), Vec::new());
        self.emit(if self.is_legacy { "try (result i64)" } else { "try_table (result i64) (catch_all 0)" });
        self.enter(vec![Type::I64], Vec::new());
        self.arm(&[], &[Type::I64]);
        self.frames.truncate(1);
        let handler = if self.is_legacy { "catch_all br 1" } else { "" };
        self.apply(format_args!("{handler} end br 1 end i64.const 99 end"), 0, &[Type::I64]);
    }

    /// A branch on what a reference is, and on the way that is left a use of what it then must be.
    pub(super) fn branch_on_reference(&mut self, ty: Type) {
        self.emit(format_args!("block (result {ty})"));
        self.enter(vec![ty], Vec::new());
        self.some_types(2).into_iter().chain([ty]).for_each(|ty| self.push(ty));
        let (target, read) = self.choose.of(&[
            ("i31", "i31.get_s"),
            ("0", "struct.get 0 0"),
            ("1", "struct.get 1 1 i32.wrap_i64"),
            ("2", "i32.const 0 array.get_s 2"),
        ]);
        match self.choose.below(if ty == Type::Any { 5 } else { 2 }) {
            0 => self.apply("br_on_non_null 0", 1, &[]),
            1 => {
                let (copy, null) = (self.declare(ty, false), self.constant(ty));
                self.apply(format_args!("local.set {copy} {null} local.get {copy} br_on_null 0"), 0, &[ty]);
            }
            2 => self.emit(format_args!("br_on_cast 0 anyref (ref null {target})")),
            3 => self.emit(format_args!("br_on_cast 0 anyref (ref {target})")),
            _ => self.apply(format_args!("br_on_cast_fail 0 anyref (ref {target}) {read}"), 1, &[Type::I32]),
        }
        self.end_with(&[ty]);
        self.leave(&[ty]);
    }
}
