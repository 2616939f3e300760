//! A cursor over a module's bytes: integers, names and sized regions.

use super::error::{Error, Result};
use super::features::Features;
use super::rule::Rule;

/// A cursor. `bytes` always starts at the start of the module, so that `position` is the offset that an error reports.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
    /// The enabled features, on which a few encodings depend.
    pub features: Features,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], features: Features) -> Reader<'a> {
        Reader { bytes, position: 0, features }
    }

    #[inline]
    pub fn at_end(&self) -> bool {
        self.position >= self.bytes.len()
    }

    #[inline]
    pub fn remaining(&self) -> usize {
        self.bytes.len().saturating_sub(self.position)
    }

    #[cold]
    fn unexpected_end(&self) -> Error {
        Error::new(Rule::UnexpectedEnd, "unexpected end").at(self.bytes.len())
    }

    /// An error about the byte that was just read.
    #[cold]
    pub fn bad_byte(&self, rule: Rule, what: &str) -> Error {
        let offset = self.position - 1;
        Error::new(rule, format!("{:#04x} is not {what}", self.bytes[offset])).at(offset)
    }

    #[inline]
    pub fn peek(&self) -> Result<u8> {
        self.bytes.get(self.position).copied().ok_or_else(|| self.unexpected_end())
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        let byte = self.peek()?;
        self.position += 1;
        Ok(byte)
    }

    /// Consumes the next byte if it is `expected`.
    #[inline]
    pub fn accept(&mut self, expected: u8) -> bool {
        let found = self.bytes.get(self.position) == Some(&expected);
        self.position += usize::from(found);
        found
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let rest = self.bytes.get(self.position..).and_then(|rest| rest.get(..length));
        let taken = rest.ok_or_else(|| self.unexpected_end())?;
        self.position += length;
        Ok(taken)
    }

    /// Steps over a size and that many bytes, and returns a reader of just those.
    #[inline]
    pub fn sized(&mut self) -> Result<Reader<'a>> {
        let length = self.u32()? as usize;
        let start = self.position;
        self.take(length)?;
        Ok(Reader { bytes: &self.bytes[..self.position], position: start, features: self.features })
    }

    pub fn name(&mut self) -> Result<&'a str> {
        let region = self.sized()?;
        std::str::from_utf8(&region.bytes[region.position..])
            .map_err(|error| Error::new(Rule::Utf8, "a name is not UTF-8").at(region.position + error.valid_up_to()))
    }

    /// Reads the length of a list. Every item takes at least a byte, so a length above the remaining bytes fails here.
    #[inline]
    pub fn count(&mut self) -> Result<u32> {
        let count = self.u32()?;
        if count as usize > self.remaining() { Err(self.unexpected_end()) } else { Ok(count) }
    }

    #[inline(always)]
    pub fn u32(&mut self) -> Result<u32> {
        match *self.bytes.get(self.position..).unwrap_or_default() {
            [low @ ..0x80, ..] => {
                self.position += 1;
                Ok(low.into())
            }
            [low, high @ ..0x80, ..] => {
                self.position += 2;
                Ok(u32::from(low & 0x7f) | u32::from(high) << 7)
            }
            _ => Ok(self.unsigned(32)? as u32),
        }
    }

    pub fn unsigned(&mut self, bits: u32) -> Result<u64> {
        let (value, last, shift) = self.groups(bits)?;
        if bits - shift < 7 && last >> (bits - shift) != 0 {
            return Err(self.too_large(bits));
        }
        Ok(value)
    }

    #[inline(always)]
    pub fn signed(&mut self, bits: u32) -> Result<i64> {
        match *self.bytes.get(self.position..).unwrap_or_default() {
            [low @ ..0x80, ..] => {
                self.position += 1;
                Ok(i64::from(low) << 57 >> 57)
            }
            [low, high @ ..0x80, ..] => {
                self.position += 2;
                Ok((i64::from(low & 0x7f) | i64::from(high) << 7) << 50 >> 50)
            }
            _ => self.long_signed(bits),
        }
    }

    fn long_signed(&mut self, bits: u32) -> Result<i64> {
        let (value, last, shift) = self.groups(bits)?;
        let last_extended = (last << 1) as i8 >> 1;
        if bits - shift < 7 && !matches!(last_extended >> (bits - shift - 1), 0 | -1) {
            return Err(self.too_large(bits));
        }
        Ok(value as i64 | i64::from(last_extended) << shift)
    }

    /// Reads a LEB128 integer. Returns its 7-bit groups joined together, its last byte, and that byte's shift.
    #[inline]
    fn groups(&mut self, bits: u32) -> Result<(u64, u8, u32)> {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((value, byte, shift));
            }
            shift += 7;
            if shift >= bits {
                return Err(self.too_long(bits));
            }
        }
    }

    #[cold]
    fn too_long(&self, bits: u32) -> Error {
        Error::new(Rule::IntegerTooLong, format!("a {bits}-bit integer has too many bytes")).at(self.position - 1)
    }

    #[cold]
    fn too_large(&self, bits: u32) -> Error {
        Error::new(Rule::IntegerTooLarge, format!("an integer does not fit in {bits} bits")).at(self.position - 1)
    }
}
