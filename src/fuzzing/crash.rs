//! Panics in a way that lets crash deduplication tools tell one cause from another.
//!
//! libFuzzer's minimiser compares `DEDUP_TOKEN` lines. ClusterFuzz compares the start of a `panic:` line and the top of
//! the stack, and requires an exact match only if they contain `FuzzerHash=`. It ignores differences in numbers, so the
//! hash is spelt in letters.

use crate::hash::stable_hash;
use crate::text::printable;

#[inline(never)]
pub(crate) fn because_of(signature: &str) -> ! {
    let hash = stable_hash(signature.as_bytes());
    let letters: String = (0..16).rev().map(|place| char::from(b'g' + ((hash >> (4 * place)) as u8 & 0xf))).collect();
    let signature = printable(signature);
    eprintln!("DEDUP_TOKEN: {signature}\npanic: FuzzerHash={letters} {signature}");
    panic!("new divergence: {signature}")
}
