//! Cuts small modules out of a large one.

use super::items::without_unused;
use crate::edit::{self, Kind, Region, Scope, code};
use crate::wasm::{Features, Validator, module};

/// A module up to this size is small enough to mutate as it is, and no excerpt is larger.
pub(crate) const LARGEST_MUTATED: usize = 256 << 10;
const EXCERPTS: usize = 32;
const LARGEST_BODY: usize = 4096;

/// The module with only the bodies for whose numbers `is_kept` holds, and with what those need.
fn excerpt(bytes: &[u8], is_kept: impl Fn(usize) -> bool, must_stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
    let mut numbers = 0..;
    let stubbed = edit::rewrite(bytes, Scope::Entries(module::section::CODE), must_stop, &mut |item, _| {
        if item.kind == Kind::Sized(Region::Body) && !numbers.next().is_some_and(&is_kept) {
            *item = code::stub_body();
        }
        true
    })?;
    without_unused(&stubbed, must_stop)
}

/// Valid modules that each have one function of a large module, from all over it.
pub(crate) fn excerpts(bytes: &[u8]) -> Vec<Vec<u8>> {
    let suitable = |bytes: &[u8]| -> Vec<usize> {
        let sizes = module::bodies(bytes, Features::ALL).map(|body| body.remaining()).enumerate();
        sizes.filter(|(_, size)| (4..=LARGEST_BODY).contains(size)).map(|(nth, _)| nth).collect()
    };
    let all = suitable(bytes);
    let chosen: Vec<usize> = all.iter().copied().step_by(all.len().div_ceil(EXCERPTS).max(1)).collect();
    // In two steps, so that the large module is read once and not for each.
    let together = excerpt(bytes, |nth| chosen.contains(&nth), &|| false).unwrap_or_default();
    let mut validator = Validator::new(Features::KNOWN);
    let each = suitable(&together).into_iter().filter_map(|only| excerpt(&together, |nth| nth == only, &|| false));
    each.filter(|module| module.len() <= LARGEST_MUTATED && validator.validate(module).is_ok()).collect()
}
