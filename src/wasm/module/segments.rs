//! Element and data segments.

use super::{Pass, section};
use crate::wasm::context::Context;
use crate::wasm::error::{Error, Result};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};

pub(crate) const INACTIVE: u32 = 1;
/// In an active segment; in an inactive one this bit makes it declarative.
pub(crate) const EXPLICIT_INDEX: u32 = 2;
pub(crate) const EXPRESSIONS: u32 = 4;

fn flags(reader: &mut Reader<'_>, largest: u32) -> Result<u32> {
    let (start, flags) = (reader.position, reader.u32()?);
    if flags <= largest {
        return Ok(flags);
    }
    Err(Error::new(Rule::SegmentFlags, format!("{flags} is not a kind of segment")).at(start))
}

/// The first segments of a data section, as far as they are valid and of the usual kind: at an `i32.const`.
#[derive(Clone, Copy)]
pub(super) struct PlainData {
    count: u32,
    end: usize,
}

impl PlainData {
    /// `reader` is at the first of `most` segments.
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

    /// None unless the section at `reader` is the data section.
    pub fn read_ahead(mut reader: Reader<'_>, context: &Context) -> Option<PlainData> {
        let mut contents = reader.accept(section::DATA).then(|| reader.sized().ok())??;
        let count = contents.count().ok()?;
        Some(PlainData::read(contents, count, context))
    }
}

impl Pass<'_> {
    pub(super) fn element_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, flags) = (reader.position, flags(reader, 7)?);
        let mut table = None;
        if flags & INACTIVE == 0 {
            let index = if flags & EXPLICIT_INDEX == 0 { 0 } else { reader.u32()? };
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
        let (start, flags) = (reader.position, flags(reader, 2)?);
        if flags == INACTIVE {
            self.check(start, |context| context.need(Feature::BulkMemory, "a passive segment"));
        } else {
            let index = if flags == EXPLICIT_INDEX { reader.u32()? } else { 0 };
            let address = self.check(start, |context| Ok(context.memory(index)?.address));
            self.constant(reader, address)?;
        }
        reader.sized().map(drop)
    }
}
