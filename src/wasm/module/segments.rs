//! Element and data segments.

use super::{Pass, section};
use crate::wasm::context::Context;
use crate::wasm::editions::Relaxation;
use crate::wasm::error::{Error, Result};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};

pub(crate) const INACTIVE: u32 = 1;
/// In an active segment, this bit says that a table or memory index follows. In an inactive one, it makes the segment
/// declarative.
pub(crate) const EXPLICIT_INDEX: u32 = 2;
pub(crate) const EXPRESSIONS: u32 = 4;

/// The error for a segment at `offset` whose flags only a later edition reads as such.
fn early_flags(offset: usize) -> Error {
    let what = "a segment whose first number is not 0";
    Error::needs(Rule::Feature, what, Feature::BulkMemory).relaxed_by(Relaxation::SegmentFlags).at(offset)
}

/// The leading segments of a data section that are valid and of the usual kind: active in memory 0, at an `i32.const`.
#[derive(Clone, Copy)]
pub(super) struct PlainData {
    count: u32,
    end: usize,
}

impl PlainData {
    /// Reads up to `most` segments from `reader`, and stops at the first that is not of the usual kind.
    fn read(mut reader: Reader<'_>, most: u32, context: &Context) -> PlainData {
        let mut plain = PlainData { count: 0, end: reader.position };
        let has_memory = context.memories.first().is_some_and(|memory| memory.address == ValType::I32);
        while has_memory
            && plain.count < most
            && reader.accept(0)
            && reader.accept_i32_constant()
            && reader.sized().is_ok()
        {
            plain = PlainData { count: plain.count + 1, end: reader.position };
        }
        plain
    }

    /// Reads the leading segments of the section at `reader`, or returns `None` if that is not the data section.
    pub fn read_ahead(mut reader: Reader<'_>, context: &Context) -> Option<PlainData> {
        let mut contents = reader.accept(section::DATA).then(|| reader.sized().ok())??;
        let count = contents.count().ok()?;
        Some(PlainData::read(contents, count, context))
    }
}

impl Pass<'_> {
    /// Reads a section of segments. If a segment's flags were read as a Wasm 1.0 index and the rest then fails to
    /// decode, the error blames those flags.
    pub(super) fn segments(
        &mut self,
        reader: &mut Reader<'_>,
        read: fn(&mut Self, &mut Reader<'_>) -> Result<()>,
    ) -> Result<()> {
        let outcome = read(self, reader).and_then(|()| self.end_of_section(reader));
        let first_flags = self.first_flags.take();
        outcome.map_err(|error| first_flags.map_or(error, |offset| early_flags(offset).malformed()))
    }

    /// Reads a segment's flags, which are at most `largest`, and its table or memory index. In Wasm 1.0 a segment has
    /// only the index. It has flags with bulk memory, or with `several`, the feature that allows several tables or
    /// memories.
    fn head(&mut self, reader: &mut Reader<'_>, largest: u32, several: Feature) -> Result<(u32, u32)> {
        let (start, first, features) = (reader.position, reader.u32()?, reader.features);
        if !features.has(Feature::BulkMemory) && !features.has(several) && !features.is_relaxed() {
            if (1..=largest).contains(&first) {
                self.first_flags.get_or_insert(start);
                self.check(start, |_| Err::<(), _>(early_flags(start)));
            }
            return Ok((0, first));
        }
        if first > largest {
            return Err(Error::new(Rule::SegmentFlags, format!("{first} is not a kind of segment")).at(start));
        }
        Ok((first, if first & (INACTIVE | EXPLICIT_INDEX) == EXPLICIT_INDEX { reader.u32()? } else { 0 }))
    }

    pub(super) fn elements(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        self.entries(reader, Limit::ElementSegments, Self::element_segment)
    }

    fn element_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, (flags, index)) = (reader.position, self.head(reader, 7, Feature::ReferenceTypes)?);
        let mut table = None;
        if flags & INACTIVE == 0 {
            table = self.check(start, |context| context.table(index).copied());
            self.constant(reader, table.map(|table| table.address))?;
        } else {
            self.check(start, |context| context.need(Feature::BulkMemory, "a passive or declarative segment"));
        }
        let has_expressions = flags & EXPRESSIONS != 0;
        let written = match (flags & (INACTIVE | EXPLICIT_INDEX) != 0, has_expressions) {
            (true, true) => reader.reference_type()?,
            (true, false) => reader.zero_byte().map(|()| Heap::FUNC.non_null())?,
            (false, nullable) => Heap::FUNC.reference(nullable),
        };
        let count = reader.count()?;
        let element = self.check(start, |context| {
            let element = if has_expressions { context.resolve(written)? } else { written };
            table.map_or(Ok(()), |table| context.check_elements_fit(element, table.element))?;
            context.limits.check(Limit::SegmentElements, count.into())?;
            context.elements.push(element);
            Ok(element)
        });
        for _ in 0..count {
            if has_expressions {
                self.constant(reader, element)?;
            } else {
                let (start, function) = (reader.position, reader.u32()?);
                self.check(start, |context| context.declare_function(function));
            }
        }
        Ok(())
    }

    pub(super) fn data(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, count) = (reader.position, reader.count()?);
        self.check(start, |context| context.limits.check(Limit::DataSegments, count.into()));
        let plain = self.plain_data.unwrap_or_else(|| PlainData::read(*reader, count, self.context));
        (reader.position, self.data_segments) = (plain.end, count);
        (plain.count..count).try_for_each(|_| self.data_segment(reader))
    }

    fn data_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, (flags, index)) = (reader.position, self.head(reader, 2, Feature::MultiMemory)?);
        if flags == INACTIVE {
            self.check(start, |context| context.need(Feature::BulkMemory, "a passive segment"));
        } else {
            let address = self.check(start, |context| Ok(context.memory(index)?.address));
            self.constant(reader, address)?;
        }
        reader.sized().map(drop)
    }
}
