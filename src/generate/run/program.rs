//! The declarations of a runnable module.

use crate::edit::{self, Bodies, Node, code, with_unsigned, write_type};
use crate::generate::model::{Instruction, Typing};
use crate::interpret::RUN;
use crate::wasm::context::Context;
use crate::wasm::module::section;
use crate::wasm::types::Space;
use crate::wasm::{Features, ValType, Validator};

/// A valid module, some of whose bodies are yet to be written.
pub(super) struct Program {
    module: Node,
    /// The module, with a stub for each of those bodies.
    pub bytes: Vec<u8>,
    validator: Validator,
    /// If so, its last function is `run`. Its last global is the accumulator, into which values are folded, and the one
    /// before that bounds recursion. Otherwise its code is written without being executed.
    pub is_runnable: bool,
}

impl Program {
    pub fn not_runnable(bytes: &[u8], features: Features) -> Option<Program> {
        let mut validator = Validator::new(features);
        validator.validate(bytes).ok()?;
        Some(Program { module: edit::parse(bytes, Bodies::Raw), bytes: bytes.to_vec(), validator, is_runnable: false })
    }

    /// Adds stubs and mutable globals to a module without imports, and then what every program has.
    pub fn new(base: &[u8], features: Features, functions: &[Typing], globals: &[ValType]) -> Option<Program> {
        let Program { mut validator, mut module, .. } = Program::not_runnable(base, features)?;
        let (run, context) = (Typing { inputs: Vec::new(), outputs: vec![ValType::I64] }, validator.context());
        let mut add = |section, entry: &[u8]| module.entries_mut(section).push(Node::raw(entry));
        for (nth, typing) in functions.iter().chain([&run]).enumerate() {
            add(section::TYPE, &typing.function_type());
            add(section::FUNCTION, &with_unsigned(&[], context.types.all.len() + nth));
            add(section::CODE, &code::stub_body().encode());
        }
        for &ty in globals.iter().chain(&[ValType::I32, ValType::I64]) {
            let mut global = Vec::new();
            write_type(&mut global, ty);
            add(section::GLOBAL, &[global, vec![1], Instruction::constant(ty, 0).to_bytes(), vec![0x0b]].concat());
        }
        let name = [edit::sized(RUN.as_bytes()), vec![0]].concat();
        add(section::EXPORT, &with_unsigned(&name, context.functions.len() + functions.len()));
        // A size that is padded to the longest form has no room to grow.
        module.section_mut(section::CODE).padding = 0;
        let bytes = module.encode();
        validator.validate(&bytes).ok()?;
        Some(Program { module, bytes, validator, is_runnable: true })
    }

    pub fn context(&self) -> &Context {
        self.validator.context()
    }

    pub fn entry(&self) -> u32 {
        self.context().functions.len() as u32 - 1
    }

    pub fn accumulator(&self) -> u32 {
        self.context().globals.len() as u32 - 1
    }

    /// The global that says how much deeper recursion may go. Random code uses only the globals before it.
    pub fn depth(&self) -> u32 {
        self.context().globals.len() as u32 - 2 * u32::from(self.is_runnable)
    }

    pub fn stubs(&self) -> impl Iterator<Item = u32> {
        let stub = code::stub_body().encode();
        let bodies = (self.module.imported(Space::Function) as u32..).zip(self.module.entries(section::CODE));
        bodies.filter(move |(_, body)| body.encode() == stub).map(|(function, _)| function)
    }

    /// The module with these functions' bodies, each of which begins with its size.
    pub fn with_bodies(&self, bodies: &[(u32, Vec<u8>)]) -> Vec<u8> {
        let mut module = self.module.clone();
        for (function, body) in bodies {
            module.entries_mut(section::CODE)[*function as usize - self.module.imported(Space::Function)] =
                Node::raw(body);
        }
        module.encode()
    }
}
