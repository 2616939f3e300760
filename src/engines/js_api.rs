//! The limits of the JavaScript API. They are exact, so an engine that refuses a module within them is wrong.

use super::refusal::look_up;
use crate::wasm::rule::Rule;
use crate::wasm::{Features, Limits, Validator};

/// Looks up `message` in `table` and returns the reason for abstaining, but only if `module` really exceeds a limit of
/// the API.
pub(super) fn limit(table: &[(&str, &'static str)], message: &str, module: &[u8]) -> Option<&'static str> {
    let reason = look_up(table, message)?;
    let error = Validator::new(Features::KNOWN).with_limits(Limits::of_js_api()).validate(module).err()?;
    (error.broken_rule() == Rule::Limit).then_some(reason)
}
