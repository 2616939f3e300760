//! Crashes so that tools which sort crashes tell one cause from another.
//!
//! libFuzzer's minimiser compares `DEDUP_TOKEN` lines. ClusterFuzz takes the start of a `panic:` line and the top of the
//! stack, and compares them exactly only if they have `FuzzerHash=`. It blurs numbers, so the hash is spelt in letters.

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
