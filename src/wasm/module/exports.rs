//! The export section.

use super::code::SHARE;
use super::{Mode, Pass};
use crate::wasm::context::Linked;
use crate::wasm::error::{Error, Result};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::Space;

impl Pass<'_> {
    pub(super) fn exports(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        // A dynamically linked module has megabytes of export names. Check them later, while other threads check the
        // bodies.
        self.are_names_due = matches!(self.mode, Mode::Validate { jobs: 2.. }) && reader.remaining() >= SHARE;
        self.entries(reader, Limit::Exports, Self::export)?;
        if !self.are_names_due {
            let mut keys = std::mem::take(&mut self.scratch.export_keys);
            self.check(start, |context| check_distinct(&context.exports, reader.bytes, &mut keys));
            self.scratch.export_keys = keys;
        }
        Ok(())
    }

    fn export(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        if self.are_names_due {
            reader.sized().map(drop)?
        } else {
            reader.name().map(drop)?
        }
        let name = start as u32..reader.position as u32;
        let (space, index) = (reader.extern_kind()?, reader.u32()?);
        self.check(start, |context| {
            match space {
                Space::Function => context.declare_function(index)?,
                Space::Table => context.table(index).map(drop)?,
                Space::Memory => context.memory(index).map(drop)?,
                Space::Global if context.global(index)?.mutable => {
                    context.need(Feature::MutableGlobal, "exporting a mutable global")?;
                }
                Space::Global => {}
                _ => context.tag_type(index).map(drop)?,
            }
            context.exports.push(Linked { name, module: 0, space, index });
            Ok(())
        });
        Ok(())
    }
}

/// Makes the deferred checks of the export names: returns whether they are all UTF-8 and distinct.
pub(super) fn are_names_valid(exports: &[Linked], module: &[u8], keys: &mut Vec<u64>) -> bool {
    exports.iter().all(|export| std::str::from_utf8(name_of(export, module)).is_ok())
        && check_distinct(exports, module, keys).is_ok()
}

fn name_of<'a>(export: &Linked, module: &'a [u8]) -> &'a [u8] {
    let with_length = &module[export.name.start as usize..export.name.end as usize];
    &with_length[with_length.iter().take_while(|&&byte| byte >= 0x80).count() + 1..]
}

/// Finds a repeated name by sorting the names by a cheap hash. Names crafted to collide only cost a sort by string.
fn check_distinct(exports: &[Linked], module: &[u8], keys: &mut Vec<u64>) -> Result<()> {
    let export = |key: u64| &exports[key as u32 as usize];
    let name = |key: u64| name_of(export(key), module);
    keys.clear();
    keys.extend((0..exports.len() as u64).map(|index| hash(name(index)) >> 32 << 32 | index));
    keys.sort_unstable();
    let mut first_repeat = None::<u32>;
    for alike in keys.chunk_by_mut(|one, other| one >> 32 == other >> 32).filter(|alike| alike.len() > 1) {
        alike.sort_unstable_by_key(|&key| (name(key), key));
        let repeats = alike.windows(2).filter(|pair| name(pair[0]) == name(pair[1])).map(|pair| pair[1] as u32);
        first_repeat = repeats.chain(first_repeat).min();
    }
    let Some(repeat) = first_repeat.map(u64::from) else { return Ok(()) };
    let shown: String = String::from_utf8_lossy(name(repeat)).chars().take(32).collect();
    Err(Error::new(Rule::DuplicateExport, format!("two exports are named {shown:?}"))
        .at(export(repeat).name.start as usize))
}

fn hash(name: &[u8]) -> u64 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = name.as_chunks();
    let last = rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    mix(words.iter().map(|&word| u64::from_le_bytes(word)).fold(0, mix), last)
}
