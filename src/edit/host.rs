//! Some engines instantiate every module that they validate. This describes what such an engine's host can load, and
//! edits a module to fit.

use super::size::Dimension;
use super::{Bodies, Kind, Node, Number, Part, Place, code, parse};
use crate::wasm::Features;
use crate::wasm::module::{self, section};
use crate::wasm::ops::{self, Class, op};
use crate::wasm::types::{Space, ValType};

/// What a host can instantiate. The default has no limits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HostLimits {
    /// The imports that the host provides, or `None` if it provides any import.
    pub imports: Option<Vec<Import>>,
    /// The largest minimum size of a memory, in `pages`, and of a table, in `elements`.
    pub pages: Option<u64>,
    pub elements: Option<u64>,
    pub refuses_start: bool,
    /// Whether an active segment must fit within the minimum size of its table or memory.
    pub copies_segments: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Import {
    names: Vec<Node>,
    ty: Vec<Node>,
}

impl Import {
    /// Returns the import of `module`, or `None` unless it has exactly one.
    pub fn only_one_in(module: &[u8]) -> Option<Import> {
        let module = parse(module, Bodies::Raw);
        let [import] = module.entries(section::IMPORT) else { return None };
        Import::of(import, &module)
    }

    /// Returns `None` for a group of compact imports, or if the import's type index names no function type.
    fn of(import: &Node, module: &Node) -> Option<Import> {
        let (names, ty) = import.children.split_at_checked(2).filter(|_| import.kind != Kind::Group(Part::Tuple))?;
        let mut ty = ty.to_vec();
        if let Some(index) = ty.pop_if(|last| last.kind == Kind::Index(Space::Type)) {
            let (params, results) = module.signature(index.value)?;
            ty.push(Node::function_type(params.to_vec(), results.to_vec()));
        }
        Some(Import { names: names.to_vec(), ty })
    }
}

fn sizes(definition: &mut Node) -> impl Iterator<Item = &mut Node> {
    let limits = definition.children.iter_mut().filter(|node| node.kind == Kind::Group(Part::Limits));
    limits.flat_map(|limits| &mut limits.children).filter(|node| node.kind == Kind::Unsigned(Number::Size))
}

impl HostLimits {
    pub fn allows(&self, module: &[u8]) -> bool {
        self.fit(module).is_none()
    }

    /// Returns the module edited so that the host can load it, or `None` if it needs no change.
    pub fn fit(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        use section::*;
        let matters = |(id, _)| [IMPORT, TABLE, MEMORY, START, ELEMENT, DATA].contains(&id);
        if *self == HostLimits::default() || !module::sections(bytes, Features::KNOWN).any(matters) {
            return None;
        }
        let mut module = parse(bytes, Bodies::Raw);
        if let Some(given) = &self.imports {
            fit_imports(&mut module, given);
        }
        module.children.retain(|node| !self.refuses_start || node.section_id() != Some(START));
        module.visit_mut(&mut |node| {
            let most = if node.defines(Space::Memory) { self.pages } else { self.elements };
            if let Some((minimum, most)) = sizes(node).next().zip(most) {
                minimum.value = (minimum.value as u64).min(most) as i64;
            }
        });
        if self.copies_segments {
            fit_segments(&mut module, ELEMENT, Space::Table);
            fit_segments(&mut module, DATA, Space::Memory);
        }
        Some(module.encode()).filter(|fitted| fitted != bytes)
    }
}

/// Renames each import to a `given` import of the same type. Once an import has no match, it and all later imports of
/// its kind become definitions in the module, so that every index keeps its meaning.
fn fit_imports(module: &mut Node, given: &[Import]) {
    if module.entries(section::IMPORT).is_empty() {
        return;
    }
    let (mut kept, mut unmatched, mut closed) = (Vec::new(), Vec::new(), Vec::new());
    for mut import in std::mem::take(module.entries_mut(section::IMPORT)) {
        let may_stay = !given.is_empty() && !closed.contains(&import.kind);
        let own = may_stay.then(|| Import::of(&import, module)).flatten();
        let twin = own.and_then(|own| given.iter().filter(|it| it.ty == own.ty).max_by_key(|it| it.names == own.names));
        match twin {
            Some(twin) => {
                import.children.splice(..2, twin.names.clone());
                kept.push(import);
            }
            None => {
                closed.extend((!closed.contains(&import.kind)).then(|| import.kind.clone()));
                unmatched.push(import);
            }
        }
    }
    *module.entries_mut(section::IMPORT) = kept;
    for space in Space::EXTERN.into_iter().filter(|&space| closed.contains(&Kind::Group(Part::Defines(space)))) {
        let imports = || unmatched.iter().filter(|import| import.defines(space));
        let definition = |import: &Node| {
            let value = (space == Space::Global).then(|| default_value(&import.children[3]));
            Node::parent(import.kind.clone(), import.children[3..].iter().cloned().chain(value).collect())
        };
        module.entries_mut(super::section_of(space)).splice(..0, imports().map(definition));
        if space == Space::Function {
            module.entries_mut(section::CODE).splice(..0, imports().map(|_| code::stub_body()));
        }
    }
}

fn default_value(ty: &Node) -> Node {
    let is_its_constant = |ty_of_op: ValType| Node::of_type(Place::Value, ty_of_op).as_ref() == Some(ty);
    let constant = ops::ALL.iter().find(|op| matches!(op.class, Class::Const(it) if is_its_constant(it)));
    let value = constant.map(code::instruction).unwrap_or_else(|| {
        let heap = Node { kind: Kind::Type { place: Place::Heap, prefix: None }, ..ty.clone() };
        Node::parent(Kind::Instruction(op!("ref.null")), vec![heap])
    });
    Node::parent(Kind::Group(Part::Expression), vec![value, code::end()])
}

/// Moves each active segment that may not fit to offset zero, and empties it if it is still too long.
fn fit_segments(module: &mut Node, id: u8, target: Space) {
    if module.entries(id).is_empty() {
        return;
    }
    // For a table or memory, this gives its minimum size in elements or bytes, and the `const` instruction for an
    // offset.
    let room = |definition: &Node| {
        let number = |wanted| definition.descendants().find(|node| node.kind == Kind::Unsigned(wanted));
        let unit_log2 = if target == Space::Table { 0 } else { number(Number::PageSize).map_or(16, |it| it.value) };
        let is_64 =
            matches!(Dimension::of_limits(definition), Some([Dimension::MinPages64 | Dimension::MinElements64, _]));
        let minimum = number(Number::Size).map_or(0, |it| it.value as u64);
        (minimum.saturating_mul(1 << unit_log2.clamp(0, 16)), ops::named(if is_64 { "i64.const" } else { "i32.const" }))
    };
    let rooms: Vec<_> = module.definitions(target).map(room).collect();
    for segment in module.entries_mut(id) {
        let index = segment.children.iter().find(|node| node.kind == Kind::Index(target)).map_or(0, |it| it.value);
        let [_, head @ .., contents] = &mut segment.children[..] else { continue };
        let offset = head.iter_mut().find(|node| node.is_expression());
        let (Some(offset), Some(&(room, constant))) = (offset, rooms.get(index as usize)) else { continue };
        let length = match &contents.children[..] {
            [Node { kind: Kind::Raw(bytes), .. }] => bytes.len(),
            elements => elements.len(),
        } as u64;
        let start = match &offset.children[..] {
            [first, _] if first.op() == Some(constant) => u64::try_from(first.children[0].value).ok(),
            _ => None,
        };
        if start.is_none_or(|start| start.saturating_add(length) > room) {
            offset.children = vec![code::instruction(constant), code::end()];
            contents.children.retain(|_| length <= room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module(fields: &str) -> Vec<u8> {
        wat::parse_str(format!("(module {fields})")).unwrap()
    }

    #[track_caller]
    fn fits(host: &HostLimits, before: &str, after: &str) {
        let text = |bytes: Vec<u8>| wasmprinter::print_bytes(bytes).unwrap();
        assert_eq!(host.fit(&module(before)).map(text), Some(text(module(after))));
        assert!(host.allows(&module(after)));
    }

    #[test]
    fn an_import_becomes_a_given_one_or_a_definition() {
        let log = r#"(import "env" "log" (func (param i32)))"#;
        let host =
            HostLimits { imports: Some(Vec::from_iter(Import::only_one_in(&module(log)))), ..Default::default() };
        let before = r#"(import "a" "b" (func (param i32))) (import "a" "c" (global f32)) (import "a" "d" (func))
            (import "a" "e" (func (param i32))) (import "a" "f" (memory 1)) (func call 1)"#;
        let after =
            "(func unreachable) (func (param i32) unreachable) (func call 1) (memory 1) (global f32 f32.const 0)";
        fits(&host, before, &format!("{log} {after}"));
    }

    #[test]
    fn sizes_segments_and_the_start_function_keep_to_the_host() {
        let host =
            HostLimits { pages: Some(1), elements: Some(1), refuses_start: true, copies_segments: true, imports: None };
        fits(
            &host,
            r#"(memory 9 9) (table 9 funcref) (func) (start 0) (elem (i32.const 0) 0 0) (data (i32.const 65536) "a")"#,
            r#"(memory 1 9) (table 1 funcref) (func) (elem (i32.const 0)) (data (i32.const 0) "a")"#,
        );
    }
}
