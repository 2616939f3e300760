//! Element and data segments.

use super::Pass;
use crate::wasm::error::{Error, Result};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::Heap;

const INACTIVE: u32 = 1;
/// In an active segment; in an inactive one this bit makes it declarative.
const EXPLICIT_INDEX: u32 = 2;
const EXPRESSIONS: u32 = 4;

fn flags(reader: &mut Reader<'_>, largest: u32) -> Result<u32> {
    let (start, flags) = (reader.position, reader.u32()?);
    if flags <= largest {
        return Ok(flags);
    }
    Err(Error::new(Rule::SegmentFlags, format!("{flags} is not a kind of segment")).at(start))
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

    #[inline]
    pub(super) fn data_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, flags) = (reader.position, flags(reader, 2)?);
        if flags == INACTIVE {
            self.check(start, |context| context.need(Feature::BulkMemory, "a passive segment"));
        } else {
            let index = if flags == EXPLICIT_INDEX { reader.u32()? } else { 0 };
            let address = self.check(start, |context| Ok(context.memory(index)?.address));
            self.constant(reader, address)?;
        }
        self.data_segments += 1;
        reader.sized().map(drop)
    }
}
