//! The modules that an engine was last given, for a divergence that shows only after others.

use crate::case::Case;
use crate::format::Dialect;
use crate::oracle::Input;

/// Between this and twice this is kept.
const BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct History {
    older: Modules,
    newer: Modules,
}

#[derive(Default)]
struct Modules {
    bytes: Vec<u8>,
    ends: Vec<(usize, Dialect)>,
}

impl Modules {
    fn iter(&self) -> impl Iterator<Item = Input<'_>> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(end, _)| end));
        starts.zip(&self.ends).map(|(start, &(end, dialect))| Input { bytes: &self.bytes[start..end], dialect })
    }
}

impl History {
    pub fn extend<'a>(&mut self, inputs: impl Iterator<Item = Input<'a>>) {
        for input in inputs.filter(|input| input.bytes.len() <= BYTES) {
            if self.newer.bytes.len() + self.newer.ends.len() > BYTES {
                std::mem::swap(&mut self.older, &mut self.newer);
                self.newer.bytes.clear();
                self.newer.ends.clear();
            }
            self.newer.bytes.extend_from_slice(input.bytes);
            self.newer.ends.push((self.newer.bytes.len(), input.dialect));
        }
    }

    /// What came before the last time that `module` was given, oldest first.
    pub fn before(&self, module: &[u8]) -> Vec<Case> {
        let inputs: Vec<Input<'_>> = self.older.iter().chain(self.newer.iter()).collect();
        let last = inputs.iter().rposition(|input| input.bytes == module).unwrap_or(inputs.len());
        inputs[..last].iter().map(|input| input.to_case()).collect()
    }
}
