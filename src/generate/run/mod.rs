//! Runnable modules that end, and fold what they compute into the `i64` that `run` returns.
//!
//! A module draws on a random few of the [`Construct`]s, so that an engine's fault in one does not show in every
//! module and hide the others. Code is written in the text format.

mod control;
mod operations;

mod operators;
mod runnable;
#[cfg(test)]
mod tests;
mod values;

use std::fmt::Write;

pub(crate) use self::runnable::{is_runnable, twin, with_run_renamed};
use self::values::Type;
use super::choices::Choices;
use crate::case::Case;
use crate::wasm::{Feature, Features};

/// The steps of a function. Small modules reduce to the smallest cases, and large ones put an allocator under pressure.
const SIZES: [usize; 8] = [2, 3, 4, 6, 9, 14, 24, 48];
/// The bytes of memory that code reads and writes.
const MEMORY: usize = 16;
/// Folds the `i64` on the stack into global 0.
const FOLD: &str = "global.get 0 i64.const 31 i64.mul i64.add global.set 0";

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
enum Construct {
    Block, Loop, If, Br, BrIf, BrTable, Return, Unreachable, DeadCode, MultiValue, Call, IndirectCall, TailCall,
    Try, Arithmetic, Select, Local, Global, Memory, Cast,
}

#[derive(Clone)]
struct Signature {
    params: Vec<Type>,
    results: Vec<Type>,
}

struct Frame {
    /// What a branch to it takes.
    label: Vec<Type>,
    is_loop: bool,
    /// Whether it is known not to run, so that it may trap.
    is_skipped: bool,
    stack: Vec<Type>,
    is_polymorphic: bool,
}

struct Builder<'a, 'b> {
    choose: &'a mut Choices<'b>,
    features: Features,
    /// A bit for each [`Construct`].
    constructs: u32,
    types: Vec<Type>,
    is_legacy: bool,
    /// Those so far, which are all that the current one may call.
    functions: Vec<Signature>,
    /// How many of the first functions are in the table.
    in_table: usize,
    /// The first takes what is folded.
    globals: Vec<Type>,
    has_memory: bool,
    has_tags: bool,
    is_run: bool,
    /// The current function's, each with whether any code may use it.
    locals: Vec<(Type, bool)>,
    frames: Vec<Frame>,
    steps_left: usize,
    code: String,
}

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    out.push(Case::valid_wasm(module(choose, features), features));
}

fn module(choose: &mut Choices<'_>, features: Features) -> Vec<u8> {
    if choose.one_in(3) {
        return operators::module(u64::from_le_bytes([(); 8].map(|()| choose.byte())), features);
    }
    let mut random_bits = || u32::from_le_bytes([(); 4].map(|()| choose.byte()));
    let constructs = random_bits() | (random_bits() & random_bits());
    let mut builder = Builder {
        choose,
        features,
        constructs,
        types: Vec::new(),
        is_legacy: false,
        functions: Vec::new(),
        in_table: 0,
        globals: vec![Type::I64],
        has_memory: false,
        has_tags: false,
        is_run: false,
        locals: Vec::new(),
        frames: Vec::new(),
        steps_left: 0,
        code: String::new(),
    };
    let text = builder.module();
    wat::parse_str(&text).unwrap_or_else(|error| panic!("the run generator wrote bad text: {error}"))
}

fn is_usable(feature: Feature, features: Features) -> bool {
    features.has(feature) && feature.prerequisites().iter().all(|earlier| is_usable(earlier, features))
}

impl Builder<'_, '_> {
    fn has(&self, feature: Feature) -> bool {
        is_usable(feature, self.features)
    }

    fn uses(&self, construct: Construct) -> bool {
        self.constructs >> construct as u32 & 1 == 1
    }

    fn emit(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.code, "{text}");
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a function is a frame")
    }

    fn module(&mut self) -> String {
        self.choose_types();
        let has_legacy = self.has(Feature::LegacyExceptions);
        self.is_legacy = has_legacy && self.choose.one_in(4);
        self.has_tags = self.uses(Construct::Try) && self.has(Feature::Exceptions) && self.choose.coin();
        self.has_memory = self.uses(Construct::Memory) && self.choose.coin();
        for _ in 0..if self.uses(Construct::Global) { self.choose.below(3) } else { 0 } {
            let ty = self.any_type();
            self.globals.push(ty);
        }
        let size = self.choose.of(&SIZES);
        let calls = [Construct::Call, Construct::IndirectCall, Construct::TailCall].iter().any(|&it| self.uses(it));
        let mut functions = String::new();
        for nth in 0..if calls { self.choose.below(4).min(size / 3) } else { 0 } {
            let results = if self.choose.one_in(3) { vec![Type::I64] } else { self.result_types() };
            let signature = Signature { params: self.some_types(3), results };
            functions += &self.function(signature, size / 2);
            // None of these calls through the table, so that no call can lead back to its caller.
            self.in_table += usize::from(nth == 0 && self.uses(Construct::IndirectCall));
        }
        self.is_run = true;
        functions += &self.function(Signature { params: Vec::new(), results: vec![Type::I64] }, size);
        format!("(module {}{functions})", self.declarations())
    }

    fn declarations(&mut self) -> String {
        if self.types.contains(&Type::Any) {
            self.emit(values::GC_TYPES);
        }
        if self.in_table > 0 {
            self.emit(format!("(type (func {}))", self.functions[0]));
            self.emit("(table 1 funcref) (elem (i32.const 0) 0)");
        }
        if self.has_tags {
            self.emit("(tag (param i64)) (tag)");
        }
        if self.has_memory {
            self.emit(r#"(memory 1) (data (i32.const 0) "\01\82\03\f4\05\06\97\08\09\aa\0b")"#);
        }
        for ty in self.globals.clone() {
            let constant = self.constant(ty);
            self.emit(format_args!("(global (mut {ty}) {constant})"));
        }
        std::mem::take(&mut self.code)
    }

    fn function(&mut self, signature: Signature, steps: usize) -> String {
        self.locals = signature.params.iter().map(|&ty| (ty, true)).collect();
        self.steps_left = steps;
        self.frames.clear();
        self.enter(signature.results.clone(), Vec::new());
        if self.is_run {
            self.body_of_run();
        } else {
            self.steps();
            self.fold_locals();
            self.end_with(&signature.results);
        }
        let locals = values::list("local", self.locals[signature.params.len()..].iter().map(|&(ty, _)| ty));
        let export = if self.is_run { r#"(export "run")"# } else { "" };
        let text = format!("(func {export} {signature} {locals}\n{})", std::mem::take(&mut self.code));
        self.functions.push(signature);
        text
    }

    fn body_of_run(&mut self) {
        if self.has_tags {
            self.catch_everything();
        } else {
            self.block_of("block", Vec::new(), vec![Type::I64]);
        }
        self.fold_locals();
        for (index, ty) in self.globals.clone().into_iter().enumerate().skip(1) {
            self.emit(format_args!("global.get {index}"));
            self.fold(ty);
        }
        for address in (0..if self.has_memory { MEMORY + 8 } else { 0 }).step_by(8) {
            self.emit(format_args!("i32.const {address} i64.load {FOLD}"));
        }
        self.emit("global.get 0 i64.add");
    }

    fn fold_locals(&mut self) {
        for (index, (ty, is_shared)) in self.locals.clone().into_iter().enumerate() {
            if is_shared && !self.frame().is_polymorphic {
                self.emit(format_args!("local.get {index}"));
                self.fold(ty);
            }
        }
    }

    fn is_outermost(&self) -> bool {
        self.frames.len() <= if self.is_run { 2 + 2 * usize::from(self.has_tags) } else { 1 }
    }

    /// Some code in the current frame. A terminator comes last, so that all before it runs.
    fn steps(&mut self) {
        self.some_steps();
        self.perhaps_terminate(if self.is_outermost() { 4 } else { 12 });
    }

    fn some_steps(&mut self) {
        let mut count = if self.is_outermost() { self.steps_left } else { self.choose.within(0..=4) };
        while count > 0 && self.steps_left > 0 {
            (count, self.steps_left) = (count - 1, self.steps_left - 1);
            self.step();
        }
    }

    fn perhaps_terminate(&mut self, sixteenths: usize) {
        if self.choose.below(16) < sixteenths && self.terminator() {
            self.dead_code();
        }
    }

    fn dead_code(&mut self) {
        let frame = self.frame();
        (frame.stack, frame.is_polymorphic) = (Vec::new(), true);
        for _ in 0..if self.uses(Construct::DeadCode) { self.choose.of(&[0, 1, 1, 2, 3]) } else { 0 } {
            if self.choose.one_in(8) && self.terminator() {
                self.frame().stack.clear();
            } else {
                self.step();
            }
        }
    }

    fn step(&mut self) {
        use Construct::*;
        const STEPS: [Construct; 20] = [
            Block,
            Block,
            Block,
            Loop,
            Loop,
            If,
            If,
            BrIf,
            BrIf,
            Call,
            IndirectCall,
            Try,
            Arithmetic,
            Arithmetic,
            Select,
            Local,
            Local,
            Global,
            Memory,
            Cast,
        ];
        for _ in 0..self.choose.of(&[0, 0, 1, 1, 2]) {
            if !self.frame().is_polymorphic || self.choose.one_in(4) {
                let ty = self.any_type();
                self.push(ty);
            }
        }
        let (constructs, may_nest) = (self.constructs | 1 << Block as u32, self.frames.len() < 8);
        match self.choose.among(STEPS.into_iter().filter(|&step| constructs >> step as u32 & 1 == 1)) {
            _ if self.choose.one_in(8) => self.consume(),
            Some(Block) if may_nest => self.block("block"),
            Some(Loop) if may_nest => self.block("loop"),
            Some(If) if may_nest => self.conditional(),
            Some(Try) if may_nest && self.has_tags => self.try_block(),
            Some(BrIf) => self.br_if(),
            Some(Call) => drop(self.call(false, false)),
            Some(IndirectCall) => drop(self.call(true, false)),
            Some(Select) => self.select(),
            Some(Local) => self.use_local(),
            Some(Global) => self.set_global(),
            Some(Memory) if self.has_memory => self.access_memory(),
            Some(Cast) if self.types.iter().any(|ty| ty.is_reference()) => self.use_reference(),
            _ => self.arithmetic(),
        }
    }
}
