//! One pass over a module's sections. After the first broken validation rule it only decodes, to see whether the
//! module is malformed instead.
//!
//! After the first broken rule, the pass goes on decoding only, to see whether the module is malformed instead. Threads
//! only find out how far everything is valid. The calling thread checks the first faulty body again, so the error never
//! depends on timing.

mod code;
mod declarations;
mod exports;
pub(crate) mod imports;
pub(crate) mod segments;
pub(crate) mod type_section;

use super::body::{self, Scratch};
use super::context::Context;
use super::error::{Error, Result, require};
use super::features::{Feature, Features};
use super::limits::Limit;
use super::reader::Reader;
use super::rule::Rule;
use super::types::ValType;

pub(crate) const HEADER: &[u8; 8] = b"\0asm\x01\0\0\0";

/// The ids of the sections.
pub(crate) mod section {
    pub const CUSTOM: u8 = 0;
    pub const TYPE: u8 = 1;
    pub const IMPORT: u8 = 2;
    pub const FUNCTION: u8 = 3;
    pub const TABLE: u8 = 4;
    pub const MEMORY: u8 = 5;
    pub const GLOBAL: u8 = 6;
    pub const EXPORT: u8 = 7;
    pub const START: u8 = 8;
    pub const ELEMENT: u8 = 9;
    pub const CODE: u8 = 10;
    pub const DATA: u8 = 11;
    pub const DATA_COUNT: u8 = 12;
    pub const TAG: u8 = 13;

    /// The names of the sections, indexed by id.
    pub const NAMES: [&str; 14] = [
        "custom",
        "type",
        "import",
        "function",
        "table",
        "memory",
        "global",
        "export",
        "start",
        "element",
        "code",
        "data",
        "data-count",
        "tag",
    ];

    /// Returns a section's position in the required order, or `None` for a custom or unknown section.
    pub fn rank(id: u8) -> Option<usize> {
        [TYPE, IMPORT, FUNCTION, TABLE, MEMORY, TAG, GLOBAL, EXPORT, START, ELEMENT, DATA_COUNT, CODE, DATA]
            .iter()
            .position(|&known| known == id)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Decode,
    Validate { jobs: usize },
}

struct Pass<'a> {
    module: &'a [u8],
    context: &'a mut Context,
    scratch: &'a mut Scratch,
    mode: Mode,
    /// The first broken validation rule or limit.
    refusal: Option<Error>,
    section: u8,
    imported_functions: u32,
    /// The entries of the function section that have no body yet.
    bodies_due: u32,
    data_segments: u32,
    /// Whether the export names still need checking. They are checked in parallel with the bodies, and this stays set
    /// if one is faulty.
    are_names_due: bool,
    /// The data section's first segments, if they were read while other threads checked the bodies.
    plain_data: Option<segments::PlainData>,
    /// The offset of this section's first segment whose leading integer Wasm 1.0 reads as an index, and later editions
    /// read as flags.
    first_flags: Option<usize>,
}

pub(crate) fn read(bytes: &[u8], context: &mut Context, scratch: &mut Scratch, mode: Mode) -> Result<()> {
    context.clear();
    scratch.dead_ops = Default::default();
    context.limits.check(Limit::ModuleSize, bytes.len() as u64)?;
    require!(
        u32::try_from(bytes.len()).is_ok(),
        Limit,
        "a module of 4 GiB or more is more than this validator can hold"
    );
    let mut reader = Reader::new(bytes, context.features);
    read_header(&mut reader)?;
    let mut pass = Pass {
        module: bytes,
        context,
        scratch,
        mode,
        refusal: None,
        section: 0,
        imported_functions: 0,
        bodies_due: 0,
        data_segments: 0,
        are_names_due: false,
        plain_data: None,
        first_flags: None,
    };
    let outcome = pass.sections(reader);
    // A faulty export name may or may not be the module's first error. Only a single-threaded pass can tell.
    if pass.are_names_due { read(bytes, context, scratch, Mode::Validate { jobs: 1 }) } else { outcome }
}

fn read_header(reader: &mut Reader<'_>) -> Result<()> {
    require!(!reader.at_end(), UnexpectedEnd, "the input is empty");
    require!(reader.take(4)? == &HEADER[..4], Magic, "not a WebAssembly module: it does not begin with \\0asm");
    match *reader.take(4)? {
        [1, 0, 0, 0] => Ok(()),
        [_, _, 1, 0] => Err(Error::new(Rule::Component, "this is a component, not a core module").at(4)),
        ref other => Err(Error::new(Rule::Version, format!("unknown version {other:02x?}")).at(4)),
    }
}

/// The id and the contents of each section, as far as their sizes decode.
pub(crate) fn sections(bytes: &[u8], features: Features) -> impl Iterator<Item = (u8, Reader<'_>)> {
    let mut reader = Reader { bytes, position: HEADER.len(), features };
    std::iter::from_fn(move || Some((reader.byte().ok()?, reader.sized().ok()?)))
}

/// The function bodies, as far as their sizes decode.
pub(crate) fn bodies(bytes: &[u8], features: Features) -> impl Iterator<Item = Reader<'_>> {
    let code = sections(bytes, features).find(|&(id, _)| id == section::CODE).map(|(_, code)| code);
    code.into_iter().flat_map(|mut code| (0..code.count().unwrap_or_default()).map_while(move |_| code.sized().ok()))
}

/// The function body that holds `offset`.
pub(crate) fn body_around(bytes: &[u8], features: Features, offset: usize) -> Option<Reader<'_>> {
    bodies(bytes, features).find(|body| offset < body.bytes.len())
}

impl Pass<'_> {
    fn sections(&mut self, mut reader: Reader<'_>) -> Result<()> {
        let mut last_rank = None;
        while !reader.at_end() {
            let start = reader.position;
            self.section = reader.byte()?;
            self.framed_section(&mut reader, &mut last_rank)
                .map_err(|error| error.at(start).in_section(self.section))?;
        }
        self.check_counts().map_err(|error| error.at(self.module.len()))?;
        self.refusal.take().map_or(Ok(()), Err)
    }

    fn framed_section(&mut self, reader: &mut Reader<'_>, last_rank: &mut Option<usize>) -> Result<()> {
        let id = self.section;
        if id == section::CUSTOM {
            return reader.sized()?.name().map(drop);
        }
        let rank = section::rank(id);
        require!(rank.is_some(), SectionId, "unknown section id {id}");
        let name = section::NAMES[usize::from(id)];
        require!(rank > *last_rank, SectionOrder, "the {name} section is repeated or out of order");
        *last_rank = rank;
        let mut contents = reader.sized()?;
        self.contents(&mut contents)?;
        self.end_of_section(&contents)
    }

    fn end_of_section(&self, contents: &Reader<'_>) -> Result<()> {
        if contents.at_end() {
            return Ok(());
        }
        let name = section::NAMES[usize::from(self.section)];
        Err(Error::new(Rule::SectionSize, format!("bytes follow the {name} section's last entry"))
            .at(contents.position))
    }

    fn contents(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        match self.section {
            section::TYPE => self.entries(reader, Limit::RecGroups, Self::rec_group)?,
            section::IMPORT => self.entries(reader, Limit::Imports, Self::import)?,
            section::FUNCTION => self.entries(reader, Limit::Functions, Self::function)?,
            section::TABLE => self.entries(reader, Limit::Tables, Self::table)?,
            section::MEMORY => self.entries(reader, Limit::Memories, Self::memory)?,
            section::TAG => {
                reader.code_of_tags("the tag section", start)?;
                self.entries(reader, Limit::Tags, Self::tag)?;
            }
            section::GLOBAL => self.entries(reader, Limit::Globals, Self::global)?,
            section::EXPORT => self.exports(reader)?,
            section::START => self.start(reader)?,
            section::ELEMENT => self.segments(reader, Self::elements)?,
            section::DATA_COUNT => {
                reader.introduced_by(Feature::BulkMemory, "the data count section", start)?;
                self.context.data_count = Some(reader.u32()?);
            }
            section::CODE => self.code(reader)?,
            _ => self.segments(reader, Self::data)?,
        }
        Ok(())
    }

    #[inline]
    fn entries(
        &mut self,
        reader: &mut Reader<'_>,
        limit: Limit,
        entry: impl Fn(&mut Self, &mut Reader<'_>) -> Result<()>,
    ) -> Result<()> {
        let start = reader.position;
        let count = reader.count()?;
        self.check(start, |context| context.limits.check(limit, count.into()));
        (0..count).try_for_each(|_| entry(self, reader))
    }

    fn check_counts(&self) -> Result<()> {
        let (missing, segments) = (self.bodies_due, self.data_segments);
        require!(missing == 0, FunctionCount, "{missing} functions are declared, and there is no code section");
        let declared = self.context.data_count.unwrap_or(segments);
        require!(declared == segments, DataCount, "the data count is {declared}, but there are {segments} segments");
        Ok(())
    }

    fn is_checking(&self) -> bool {
        matches!(self.mode, Mode::Validate { .. })
    }

    #[cold]
    fn refuse(&mut self, error: Error) {
        self.refusal = Some(error.in_section(self.section));
        self.mode = Mode::Decode;
    }

    /// Applies a validation rule to the entry at `offset`, and records any error. Returns `None` if the rule fails, or
    /// if the pass is only decoding.
    #[inline]
    fn check<T>(&mut self, offset: usize, rule: impl FnOnce(&mut Context) -> Result<T>) -> Option<T> {
        if !self.is_checking() {
            return None;
        }
        rule(self.context).map_err(|error| self.refuse(error.at(offset))).ok()
    }

    /// Reads a constant expression of type `expected`, which is `None` when the pass is only decoding.
    #[inline]
    fn constant(&mut self, reader: &mut Reader<'_>, expected: Option<ValType>) -> Result<()> {
        if let Some(expected) = expected.filter(|_| self.is_checking()) {
            let in_segment = matches!(self.section, section::ELEMENT | section::DATA);
            match body::check_constant(self.context, self.scratch, *reader, expected, in_segment) {
                Ok(end) => {
                    reader.position = end;
                    return Ok(());
                }
                Err(error) => self.refuse(error),
            }
        }
        reader.skim_expression(true, &mut self.scratch.open)
    }
}
