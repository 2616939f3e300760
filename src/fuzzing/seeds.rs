//! A starting corpus for libFuzzer.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::Target;
use crate::corpus::Record;
use crate::format::Dialect;
use crate::hash::stable_hash;

/// The size limit for a seed. A longer seed would raise libFuzzer's limit on the length of its inputs.
const LONGEST: usize = 4096;
const RANDOM_INPUTS: usize = 32;

/// Writes the seeds for `target` to `dir`. The `bytes` target gets the modules of the `known` cases and some generated
/// modules. The other targets get random bytes of various lengths.
pub(super) fn write(target: Target, known: &[Record], dir: &Path) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut choices = |nth| (0..nth * LONGEST / RANDOM_INPUTS).map(|_| rng.u8(..)).collect::<Vec<u8>>();
    let mut seeds: Vec<Vec<u8>> = (1..=RANDOM_INPUTS).map(&mut choices).collect();
    if target == Target::Bytes {
        let sources = [Target::Smith, Target::DeadCode, Target::Tree, Target::Laws];
        let generated = seeds.iter().flat_map(|input| sources.map(|source| source.cases(input).pop())).flatten();
        let known = known.iter().filter(|record| matches!(record.dialect, Dialect::Wasm(_)));
        let modules = generated.map(|case| case.bytes).chain(known.map(|record| record.module.clone()));
        seeds = modules.filter(|module| module.len() <= LONGEST).collect();
    }
    let write = |seed: &Vec<u8>| fs::write(dir.join(format!("seed-{:016x}", stable_hash(seed))), seed);
    fs::create_dir_all(dir)
        .and_then(|()| seeds.iter().try_for_each(write))
        .with_context(|| format!("cannot write seeds to {}", dir.display()))
}
