//! Puts modules together. The text format is too slow for all of them, so declarations are parsed once and a
//! function is added to their bytes.

use std::rc::Rc;

use crate::edit::{unsigned_length, write_type, write_unsigned};
use crate::wasm::module::{self, HEADER, section};
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{Feature, Features, Validator};

/// A module's sections in order, each as its id, its first integer (usually a count) and the rest of its bytes. There
/// are no custom sections.
#[derive(Clone, Default)]
pub(super) struct Sections(Vec<(u8, u32, Vec<u8>)>);

impl Sections {
    pub fn of_text(fields: &str) -> Sections {
        let bytes = wat::parse_str(format!("(module {fields})"));
        Sections::split(&bytes.unwrap_or_else(|error| panic!("the checklist's own text does not parse: {error}")))
    }

    pub fn split(bytes: &[u8]) -> Sections {
        let sections = module::sections(bytes, Features::ALL).map_while(|(id, mut contents)| {
            Some((id, contents.u32().ok()?, contents.bytes[contents.position..].to_vec()))
        });
        Sections(sections.filter(|&(id, ..)| id != section::CUSTOM).collect())
    }

    pub fn has_code(&self) -> bool {
        self.0.iter().any(|&(id, ..)| id == section::CODE)
    }

    pub fn remove(&mut self, id: u8) {
        self.0.retain(|&(other, ..)| other != id);
    }

    /// Increments a section's count, and returns its bytes, to which the caller must append the new entry.
    pub fn entry(&mut self, id: u8) -> &mut Vec<u8> {
        let at = self.0.partition_point(|&(other, ..)| section::rank(other) < section::rank(id));
        if self.0.get(at).is_none_or(|&(other, ..)| other != id) {
            self.0.insert(at, (id, 0, Vec::new()));
        }
        self.0[at].1 += 1;
        &mut self.0[at].2
    }

    /// Adds a function with a type of its own. `types` is the number of types so far. `body` begins with its locals.
    pub fn add_function(&mut self, types: u32, params: &[ValType], results: &[ValType], body: &[u8]) {
        let signature = self.entry(section::TYPE);
        signature.push(0x60);
        for list in [params, results] {
            write_unsigned(signature, list.len() as u64, 0);
            list.iter().for_each(|&ty| write_type(signature, ty));
        }
        write_unsigned(self.entry(section::FUNCTION), types.into(), 0);
        let code = self.entry(section::CODE);
        write_unsigned(code, body.len() as u64, 0);
        code.extend(body);
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(64);
        out.extend(HEADER);
        for (id, count, rest) in &self.0 {
            out.push(*id);
            write_unsigned(&mut out, rest.len() as u64 + u64::from(unsigned_length((*count).into())), 0);
            write_unsigned(&mut out, (*count).into(), 0);
            out.extend(rest);
        }
        out
    }
}

/// The declarations that a probe's function refers to. No two of their types are equivalent.
#[derive(Clone)]
pub(super) struct Declarations {
    pub sections: Sections,
    /// The heap type directly above each defined type.
    pub parents: Vec<Heap>,
    /// The validator that has read the declarations, and so has their types.
    pub validator: Rc<Validator>,
}

impl Declarations {
    pub fn of_text(fields: &str) -> Declarations {
        // Descriptors make the type of each new object exact, which the other probes are not written for.
        let features = if fields.contains("descriptor") {
            Features::KNOWN
        } else {
            Features::KNOWN.without(Feature::CustomDescriptors)
        };
        let (mut sections, mut validator) = (Sections::of_text(fields), Validator::new(features));
        if fields.contains("(data") {
            sections.entry(section::DATA_COUNT);
        }
        validator.validate(&sections.encode()).expect("the checklist's declarations are valid");
        let parents =
            validator.context().types.all.iter().map(|it| it.supertype.map_or(it.kind.heap(), Heap::concrete));
        Declarations { sections, parents: parents.collect(), validator: validator.into() }
    }

    pub fn with_function(&self, params: &[ValType], results: &[ValType], body: &[u8]) -> Vec<u8> {
        let mut sections = self.sections.clone();
        sections.add_function(self.parents.len() as u32, params, results, body);
        sections.encode()
    }
}
