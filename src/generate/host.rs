//! A valid module whose last function takes one generated body after another.

use crate::edit::{Node, unsigned_length, write_unsigned};
use crate::wasm::context::Context;
use crate::wasm::module::section;
use crate::wasm::{Features, ValType, Validator};

use super::model::{Label, Local, Scope};

pub(super) struct Host {
    /// Holds the module's context.
    validator: Validator,
    /// The sections before the code, and those after.
    before: Vec<u8>,
    after: Vec<u8>,
    /// The code section's contents, but for the last body.
    other_bodies: Vec<u8>,
}

impl Host {
    /// None if the module is invalid or has no body.
    pub fn new(module: &Node, features: Features) -> Option<Host> {
        let code = module.children.iter().position(|section| section.section_id() == Some(section::CODE))?;
        let bodies = module.entries(section::CODE);
        let encode = |nodes: &[Node], mut out: Vec<u8>| {
            nodes.iter().for_each(|node| node.write(&mut out));
            out
        };
        let mut count = Vec::new();
        write_unsigned(&mut count, bodies.len() as u64, 0);
        let mut host = Host {
            validator: Validator::new(features),
            before: encode(&module.children[..code], Vec::with_capacity(256)),
            after: encode(&module.children[code + 1..], Vec::new()),
            other_bodies: encode(bodies.split_last()?.1, count),
        };
        let stub = host.with_body(&[0], &[0x00, 0x0b]);
        host.validator.validate(&stub).ok()?;
        Some(host)
    }

    pub fn context(&self) -> &Context {
        self.validator.context()
    }

    /// The scope at the start of the body, with no locals but the parameters.
    pub fn scope(&self) -> Scope<'_> {
        let (context, types) = (self.context(), &self.context().types);
        let function = &types.all[context.functions[context.functions.len() - 1] as usize];
        let locals = types.params(function).iter().map(|&ty: &ValType| Local { ty, is_set: true }).collect();
        Scope { context, locals, labels: vec![Label { types: types.results(function).to_vec(), is_handler: false }] }
    }

    pub fn with_body(&self, locals: &[u8], code: &[u8]) -> Vec<u8> {
        let size = locals.len() + code.len();
        let mut module = Vec::with_capacity(self.before.len() + self.other_bodies.len() + size + self.after.len() + 8);
        module.extend(&self.before);
        module.push(section::CODE);
        let size_length = unsigned_length(size as u64) as usize;
        write_unsigned(&mut module, (self.other_bodies.len() + size_length + size) as u64, 0);
        module.extend(&self.other_bodies);
        write_unsigned(&mut module, size as u64, 0);
        [locals, code, &self.after].into_iter().for_each(|part| module.extend(part));
        module
    }
}
