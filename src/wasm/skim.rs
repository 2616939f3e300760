//! Decodes code without checking its types. It tells a malformed module from one that is only invalid.

use super::error::{Error, Result};
use super::ops::{Class, Immediate, Op};
use super::reader::Reader;
use super::rule::Rule;
use super::types::{Space, ValType};

/// The part of a structured instruction that encloses some code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Construct {
    /// A `block`. It also stands for a function body, a `try_table` and an `else` arm, since only `end` can follow
    /// those.
    Block,
    Loop,
    If,
    Try,
    Catch,
    CatchAll,
}

/// Each row has a part, an instruction other than `end` that may close it, and the part that follows.
const CONTINUATIONS: [(Construct, Class, Construct); 6] = [
    (Construct::If, Class::Else, Construct::Block),
    (Construct::Try, Class::Delegate, Construct::Block),
    (Construct::Try, Class::Catch, Construct::Catch),
    (Construct::Catch, Class::Catch, Construct::Catch),
    (Construct::Try, Class::CatchAll, Construct::CatchAll),
    (Construct::Catch, Class::CatchAll, Construct::CatchAll),
];

impl Construct {
    /// The first part of the block that `class` opens.
    fn opened_by(class: Class) -> Construct {
        let special = [(Class::Loop, Construct::Loop), (Class::If, Construct::If), (Class::Try, Construct::Try)];
        special.iter().find(|&&(opener, _)| opener == class).map_or(Construct::Block, |&(_, construct)| construct)
    }

    /// Returns the part that an instruction of `class` begins inside this one, or fails if it is not allowed here.
    pub fn continued_by(self, class: Class) -> Result<Construct> {
        let next = CONTINUATIONS.iter().find(|&&(from, by, _)| (from, by) == (self, class));
        next.map(|&(.., next)| next)
            .ok_or_else(|| Error::new(Rule::Nesting, "it does not belong in the innermost open block"))
    }
}

impl Reader<'_> {
    /// Reads a body's declarations of locals, and calls `declare` with the count and type of each.
    pub fn locals(&mut self, mut declare: impl FnMut(u32, ValType) -> Result<()>) -> Result<()> {
        let mut total = 0u32;
        for _ in 0..self.count()? {
            let start = self.position;
            let count = self.u32()?;
            let overflow = || Error::new(Rule::LocalsOverflow, "2^32 locals or more").at(start);
            total = total.checked_add(count).ok_or_else(overflow)?;
            declare(count, self.value_type()?).map_err(|error| error.at(start))?;
        }
        Ok(())
    }

    pub fn end_of_body(&self) -> Result<()> {
        if self.at_end() {
            return Ok(());
        }
        Err(Error::new(Rule::BodySize, "bytes follow the function's last end").at(self.position))
    }

    /// Decodes a function body without checking its types. `open` is scratch space.
    pub fn skim_body(&mut self, has_data_count: bool, open: &mut Vec<Construct>) -> Result<()> {
        self.locals(|_, _| Ok(()))?;
        self.skim_expression(has_data_count, open)?;
        self.end_of_body()
    }

    pub fn skim_expression(&mut self, may_name_data: bool, open: &mut Vec<Construct>) -> Result<()> {
        open.clear();
        open.push(Construct::Block);
        // The depth of the outermost block whose current arm has become dead code.
        let mut dead_from = None;
        while let Some(&current) = open.last() {
            let (start, depth) = (self.position, open.len());
            let op = self.op()?;
            self.skim_instruction(op, may_name_data, current, open).map_err(|mut error| {
                (error.0.op, error.0.dead) = (Some(op), dead_from.is_some());
                error.at(start)
            })?;
            dead_from = match dead_from {
                None => op.class.terminates().then_some(depth),
                Some(from) if from == depth && (op.class.divides_block() || op.class.closes_block()) => None,
                same => same,
            };
        }
        Ok(())
    }

    fn skim_instruction(
        &mut self,
        op: &Op,
        may_name_data: bool,
        current: Construct,
        open: &mut Vec<Construct>,
    ) -> Result<()> {
        self.features.need_op(op).map_err(Error::malformed)?;
        for &immediate in op.immediates {
            if immediate == Immediate::Index(Space::Data) && !may_name_data {
                return Err(missing_data_count());
            }
            self.skip(op, immediate)?;
        }
        let class = op.class;
        if class.opens_block() {
            open.push(Construct::opened_by(class));
        } else if class == Class::End {
            open.pop();
        } else if class.is_structural() {
            let next = current.continued_by(class)?;
            open.pop();
            open.extend(class.divides_block().then_some(next));
        }
        Ok(())
    }

    #[inline]
    pub fn skip(&mut self, op: &Op, immediate: Immediate) -> Result<()> {
        match immediate {
            Immediate::Index(space @ (Space::Table | Space::Memory)) => self.relaxed_index(space).map(drop),
            Immediate::Index(_) | Immediate::Count => self.u32().map(drop),
            Immediate::LateIndex(space) => self.late_index(space).map(drop),
            Immediate::BlockType => self.block_type().map(drop),
            Immediate::HeapType => self.heap_type().map(drop),
            Immediate::Labels => (0..self.count()?).try_for_each(|_| self.u32().map(drop)),
            Immediate::ValueTypes => (0..self.count()?).try_for_each(|_| self.value_type().map(drop)),
            Immediate::Catches => (0..self.count()?).try_for_each(|_| self.catch_clause().map(drop)),
            Immediate::Handlers => (0..self.count()?).try_for_each(|_| self.handler().map(drop)),
            Immediate::MemArg => self.memarg(op).map(drop),
            Immediate::CastFlags => self.cast_flags().map(drop),
            Immediate::Ordering => self.fence_ordering(),
            Immediate::Signed(bits) => self.signed(bits.into()).map(drop),
            Immediate::Bytes(length) | Immediate::Lanes(length) => self.take(length.into()).map(drop),
        }
    }
}

pub(crate) fn missing_data_count() -> Error {
    Error::new(Rule::DataCountMissing, "the module has no data count section")
}
