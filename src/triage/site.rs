//! A module that is open for editing at one instruction, and stand-ins for the values that code makes.

use crate::case::Case;
use crate::edit::{self, Bodies, Kind, Node, code};
use crate::wasm::module::{body_around, section};
use crate::wasm::types::Space;
use crate::wasm::{self, Features, ops};

pub(super) struct Site {
    pub module: Node,
    pub body: usize,
    /// The instruction's position in that body.
    pub at: usize,
}

impl Site {
    pub fn of_fault(case: &Case, error: &wasm::Error) -> Option<Site> {
        Site::at_offset(case, error, error.offset())
    }

    /// `offset` is in the function that has the fault.
    pub fn at_offset(case: &Case, error: &wasm::Error, offset: usize) -> Option<Site> {
        let function = error.function()? as usize;
        let module = edit::parse(&case.bytes, Bodies::Parsed);
        let body = function.checked_sub(module.imported_functions())?;
        let distance = body_around(&case.bytes, Features::ALL, offset)?.bytes.len() - offset;
        let at = code::position_from_end(module.code(body), distance)?;
        Some(Site { module, body, at })
    }

    pub fn code_before(&self) -> &[Node] {
        &self.module.code(self.body)[..self.at]
    }

    /// The module with `instructions` before this one.
    pub fn after(mut self, instructions: impl IntoIterator<Item = Node>) -> Option<Node> {
        self.module.code_mut(self.body)?.splice(self.at..self.at, instructions);
        Some(self.module)
    }

    /// The module with stand-ins of these types in place of this instruction's top operands.
    pub fn with_stand_ins(self, types: Vec<Node>) -> Option<Node> {
        let mut stand_ins = StandIns::default();
        let module = self.after(stand_ins.exchange(types.len(), types))?;
        Some(stand_ins.import_into(module))
    }
}

pub(super) fn drops(count: usize) -> impl Iterator<Item = Node> {
    std::iter::repeat_n(code::instruction(const { ops::named("drop") }), count)
}

/// Values of which an engine knows nothing but their types: each is an imported global.
#[derive(Default)]
pub(super) struct StandIns(Vec<Node>);

impl StandIns {
    /// Drops `taken` operands, and pushes a value of each type.
    pub fn exchange(&mut self, taken: usize, types: impl IntoIterator<Item = Node>) -> Vec<Node> {
        drops(taken).chain(types.into_iter().map(|ty| self.value(ty))).collect()
    }

    pub fn value(&mut self, ty: Node) -> Node {
        self.0.push(ty);
        let mut get = code::instruction(const { ops::named("global.get") });
        // Negative until the globals are renumbered.
        get.children[0].value = -(self.0.len() as i64);
        get
    }

    pub fn import_into(self, mut module: Node) -> Node {
        let added = self.0.len() as i64;
        module.visit_mut(&mut |node| {
            if node.kind == Kind::Index(Space::Global) {
                node.value = if node.value < 0 { -node.value - 1 } else { node.value + added };
            }
        });
        if added > 0 {
            // Two empty names, the kind of import, the type, and that it is immutable.
            let import = |ty: Node| Node::raw(&[&[0, 0, 3], &ty.encode()[..], &[0]].concat());
            module.entries_mut(section::IMPORT).splice(..0, self.0.into_iter().map(import));
        }
        module
    }
}
