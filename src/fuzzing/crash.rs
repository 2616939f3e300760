//! Crashes so that tools which sort crashes tell one cause from another.
//!
//! libFuzzer's minimiser compares `DEDUP_TOKEN` lines. ClusterFuzz takes the start of a `panic:` line and the top of
//! the stack, and blurs numbers. So the signature's hash is spelt in letters, and again in the names of three frames.

use std::hint::black_box;

use crate::hash::stable_hash;
use crate::text::printable;

const DEPTH: usize = 3;

macro_rules! frames {
    ($($name:ident)*) => {
        const FRAMES: &[fn(&[u8], &str) -> !] = &[$($name),*];
        $(
            #[inline(never)]
            fn $name(digits: &[u8], signature: &str) -> ! {
                // Keeps the compiler from merging these functions.
                black_box(stringify!($name));
                let [digit, rest @ ..] = digits else { panic!("new divergence: {signature}") };
                FRAMES[usize::from(*digit)](rest, signature)
            }
        )*
    };
}

frames!(alfa bravo charlie delta echo foxtrot golf hotel india juliett kilo lima mike november oscar papa);

pub(crate) fn because_of(signature: &str) -> ! {
    let hash = stable_hash(signature.as_bytes());
    let digits: Vec<u8> = (0..16).rev().map(|place| (hash >> (4 * place)) as u8 & 0xf).collect();
    let letters: String = digits.iter().map(|digit| char::from(b'a' + digit)).collect();
    let signature = printable(signature);
    eprintln!("DEDUP_TOKEN: {signature}\npanic: {letters} {signature}");
    // The last bytes of a signature hardly reach the first digits of this hash.
    let last = &digits[digits.len() - DEPTH..];
    FRAMES[usize::from(last[0])](&last[1..], &signature)
}
