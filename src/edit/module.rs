//! Edits of a whole module: sections, definitions and the indices that refer to them.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Bodies, EMPTY_BLOCK, Kind, Node, Number, Part, Region, Removal, parse};
use crate::wasm::module::section;
use crate::wasm::types::Space;

/// Returns the id of the section that defines the entries of `space`, which must be a space that allows imports.
pub(crate) fn section_of(space: Space) -> u8 {
    [section::FUNCTION, section::TABLE, section::MEMORY, section::GLOBAL, section::TAG][space as usize]
}

impl Node {
    pub fn section_id(&self) -> Option<u8> {
        if let Kind::Sized(Region::Section(id)) = self.kind { Some(id) } else { None }
    }

    pub fn defines(&self, space: Space) -> bool {
        self.kind == Kind::Group(Part::Defines(space))
    }

    /// Returns the entries of a section, or an empty slice if the section is missing.
    pub fn entries(&self, id: u8) -> &[Node] {
        let section = self.children.iter().find(|section| section.section_id() == Some(id));
        section.and_then(|section| section.children.first()).map_or(&[], |list| &list.children)
    }

    /// Returns the section `id`. If it is missing, an empty one is first inserted in the right position.
    pub fn section_mut(&mut self, id: u8) -> &mut Node {
        let found = self.children.iter().position(|section| section.section_id() == Some(id));
        let place = found.unwrap_or_else(|| {
            let is_later = |other: &Node| other.section_id().and_then(section::rank) > section::rank(id);
            let place = self.children.iter().position(is_later).unwrap_or(self.children.len());
            self.children.insert(place, Node::section(id, Vec::new()));
            place
        });
        &mut self.children[place]
    }

    pub fn entries_mut(&mut self, id: u8) -> &mut Vec<Node> {
        let contents = &mut self.section_mut(id).children;
        if contents.first().is_none_or(|first| first.kind != Kind::List) {
            contents.insert(0, Node::list(Vec::new()));
        }
        &mut contents[0].children
    }

    /// The entries that take an index of `space`, in order.
    pub fn definitions(&self, space: Space) -> impl Iterator<Item = &Node> {
        let sections = self.children.iter().filter(|section| section.section_id() != Some(section::CODE));
        sections.flat_map(Node::descendants).filter(move |node| node.defines(space))
    }

    pub fn definition_mut(&mut self, space: Space, index: usize) -> Option<&mut Node> {
        self.find_mut(index, &|node| node.defines(space))
    }

    pub fn imported(&self, space: Space) -> usize {
        self.entries(section::IMPORT).iter().map(|import| import.count(&|it| it.defines(space))).sum()
    }

    /// Sets the data count section to the number of data segments plus `more`, and adds the section if it is missing.
    pub fn count_data(&mut self, more: usize) {
        let count = Node::leaf(Kind::Unsigned(Number::Count), (self.entries(section::DATA).len() + more) as i64);
        self.section_mut(section::DATA_COUNT).children = vec![count];
    }

    /// Returns the instructions of the `nth` body, or an empty slice if that body was not parsed.
    pub fn code(&self, nth: usize) -> &[Node] {
        let expression = self.entries(section::CODE).get(nth).and_then(|body| body.children.get(1));
        expression.filter(|expression| expression.is_expression()).map_or(&[], |expression| &expression.children)
    }

    /// Declares one more local in the `nth` body, and returns its index.
    pub fn add_local(&mut self, nth: usize, ty: Node) -> Option<u32> {
        let params = self.signature_of_body(nth)?.0.len() as u64;
        self.code_mut(nth)?;
        let runs = &mut self.entries_mut(section::CODE)[nth].children[0].children;
        let index = runs.iter().try_fold(params, |total, run| total.checked_add(run.children[0].value as u64))?;
        runs.push(super::code::local_run(1, ty));
        index.try_into().ok()
    }

    pub fn code_mut(&mut self, nth: usize) -> Option<&mut Vec<Node>> {
        self.entries(section::CODE).get(nth)?;
        let expression = self.entries_mut(section::CODE)[nth].children.get_mut(1)?;
        expression.is_expression().then_some(&mut expression.children)
    }

    /// The parameters and results of the function that has the `nth` body.
    pub fn signature_of_body(&self, nth: usize) -> Option<(&[Node], &[Node])> {
        self.signature(self.entries(section::FUNCTION).get(nth)?.children.first()?.value)
    }

    pub fn signature(&self, type_index: i64) -> Option<(&[Node], &[Node])> {
        match &self.definitions(Space::Type).nth(usize::try_from(type_index).ok()?)?.children[..] {
            [.., form, params, results] if *form == Node::form(0x60) => Some((&params.children, &results.children)),
            _ => None,
        }
    }

    /// The parameters and results of the block that `opener` opens.
    pub fn block_signature(&self, opener: &Node) -> Option<(Vec<Node>, Vec<Node>)> {
        match opener.children.first()? {
            ty @ Node { kind: Kind::Type { prefix: None, .. }, value: 0.., .. } => {
                self.signature(ty.value).map(|(params, results)| (params.to_vec(), results.to_vec()))
            }
            Node { value: EMPTY_BLOCK, .. } => Some((Vec::new(), Vec::new())),
            ty => Some((Vec::new(), vec![ty.as_value_type()])),
        }
    }

    /// Gives the function that has the `nth` body a new type of its own.
    pub fn set_signature_of_body(&mut self, nth: usize, params: Vec<Node>, results: Vec<Node>) -> Option<()> {
        let type_index = self.definitions(Space::Type).count() as i64;
        self.entries_mut(section::TYPE).push(Node::function_type(params, results));
        self.entries_mut(section::FUNCTION).get_mut(nth)?.children.first_mut()?.value = type_index;
        Some(())
    }

    /// Applies a [`Removal`] of the definitions of `space` for whose index `is_doomed` holds.
    pub fn remove_definitions(&mut self, space: Space, is_doomed: impl Fn(i64) -> bool) -> Option<()> {
        let bytes = self.encode();
        let removal = Removal::of(&bytes, &|| false, |other, index| other == space && is_doomed(index as i64))?;
        *self = parse(&removal.apply()?, Bodies::Parsed);
        Some(())
    }

    pub fn remove_unreferenced_types(&mut self) -> Option<()> {
        let references = self.descendants().filter(|node| node.space() == Some(Space::Type));
        let referenced: HashSet<i64> = references.map(|node| node.value).collect();
        self.remove_definitions(Space::Type, |index| !referenced.contains(&index))
    }

    /// Makes this edited copy equal to `original` again. That costs far less than cloning `original`.
    pub fn restore(&mut self, original: &Node) {
        let is_same_bytes =
            matches!((&self.kind, &original.kind), (Kind::Raw(one), Kind::Raw(other)) if Arc::ptr_eq(one, other));
        if !is_same_bytes {
            self.kind = original.kind.clone();
        }
        (self.value, self.padding) = (original.value, original.padding);
        if self.children.len() == original.children.len() {
            self.children.iter_mut().zip(&original.children).for_each(|(child, original)| child.restore(original));
        } else {
            self.children.clone_from(&original.children);
        }
    }

    pub fn remove_empty_sections(&mut self) {
        self.children.retain(|section| section.section_id().is_none() || section.children != [Node::list(Vec::new())]);
    }
}
