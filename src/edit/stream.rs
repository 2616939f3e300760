//! Reads or rewrites a module of any size, with only a few kilobytes of it as nodes at a time.
//!
//! An *item* is a section, a member of a list or an instruction. Items are visited as they end, so inner items come
//! before the item that holds them. By then the inner items may be raw bytes again, so a visitor should look only at an
//! item's [`Node::own_nodes`].

use super::parse::Parser;
use super::{Bodies, Kind, Node};
use crate::wasm::module::section;

/// After this many bytes of input, a sequence's items are encoded back to bytes and `must_stop` is polled.
const CHUNK: usize = 4096;

/// A callback that may change an item, given the id of its section, and returns whether to keep the item.
pub(crate) type Edit<'a> = &'a mut dyn FnMut(&mut Node, u8) -> bool;

/// Which parts of a module are parsed into items. Sections are always items. A narrower scope is faster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Sections,
    /// The entries of the section with this id. A function's body is one item.
    Entries(u8),
    /// The code section, down to its instructions.
    Code,
    /// All but the contents of function bodies.
    Declarations,
    All,
}

pub(super) struct Stream<'a> {
    edit: Edit<'a>,
    must_stop: &'a dyn Fn() -> bool,
    scope: Scope,
    has_output: bool,
    pub has_stopped: bool,
    section: u8,
}

impl Stream<'_> {
    /// Begins a section, and says whether its contents are to be parsed.
    pub fn enter(&mut self, id: u8) -> bool {
        self.section = id;
        match self.scope {
            Scope::Sections => false,
            Scope::Entries(only) => id == only,
            Scope::Code => id == section::CODE,
            Scope::Declarations | Scope::All => true,
        }
    }
}

/// The items of one list, expression or module so far.
#[derive(Default)]
pub(super) struct Sequence {
    pub nodes: Vec<Node>,
    /// The number of items in `nodes`, where one node may hold several encoded items.
    pub count: usize,
    /// The number of leading `nodes` that are chunks of already encoded items.
    chunks: usize,
    chunk_start: usize,
}

impl Sequence {
    pub fn at(position: usize) -> Sequence {
        Sequence { chunk_start: position, ..Sequence::default() }
    }

    /// Adds an item that ends at `position`.
    #[inline]
    pub fn push(&mut self, mut item: Node, position: usize, stream: &mut Option<Stream<'_>>) {
        if stream.as_mut().is_none_or(|stream| (stream.edit)(&mut item, stream.section)) {
            self.nodes.push(item);
            self.count += 1;
        }
        if let Some(stream) = stream
            && position - self.chunk_start > CHUNK
        {
            let mut bytes = Vec::new();
            self.nodes.drain(self.chunks..).filter(|_| stream.has_output).for_each(|node| node.write(&mut bytes));
            self.nodes.extend((!bytes.is_empty() || !stream.has_output).then(|| Node::raw(&bytes)));
            (self.chunks, self.chunk_start) = (self.nodes.len(), position);
            stream.has_stopped = stream.has_stopped || (stream.must_stop)();
        }
    }
}

fn run(bytes: &[u8], scope: Scope, must_stop: &dyn Fn() -> bool, has_output: bool, edit: Edit<'_>) -> Option<Node> {
    let stream = Stream { edit, must_stop, scope, has_output, has_stopped: false, section: 0 };
    let bodies = if matches!(scope, Scope::Code | Scope::All) { Bodies::Parsed } else { Bodies::Raw };
    let mut parser = Parser::new(bytes, bodies, Some(stream));
    let module = parser.module();
    (!parser.has_stopped()).then_some(module)
}

/// Returns the module with `edit` applied to each item, or `None` if `must_stop` interrupted it.
pub(crate) fn rewrite(bytes: &[u8], scope: Scope, must_stop: &dyn Fn() -> bool, edit: Edit<'_>) -> Option<Vec<u8>> {
    run(bytes, scope, must_stop, true, edit).map(|module| module.encode())
}

/// Calls `visit` with each item and the id of its section. Returns `None` if `must_stop` interrupted it.
pub(crate) fn scan(
    bytes: &[u8],
    scope: Scope,
    must_stop: &dyn Fn() -> bool,
    visit: &mut dyn FnMut(&mut Node, u8),
) -> Option<()> {
    let mut keep = |item: &mut Node, section| {
        visit(item, section);
        true
    };
    run(bytes, scope, must_stop, false, &mut keep).map(drop)
}

impl Node {
    /// Visits this item and its descendants, except those that belong to a nested item.
    pub fn own_nodes(&mut self, visit: &mut impl FnMut(&mut Node)) {
        visit(self);
        if !matches!(self.kind, Kind::List) && !self.is_expression() {
            self.children.iter_mut().for_each(|child| child.own_nodes(visit));
        }
    }
}
