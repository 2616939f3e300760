//! A branch to a loop carries its parameters, where one to any other block carries its results. An engine that misses
//! this both refuses and accepts wrongly, at every instruction that has a label.

use super::Divergence;
use super::prober::Prober;
use crate::edit::{self, Bodies, Kind};
use crate::oracle::{Input, Verdict};
use crate::wasm::ops;

/// Whether the engine's verdict would be right if each loop were a block.
pub(super) fn fits(prober: &mut Prober<'_>, Divergence { case, comparison }: &Divergence) -> bool {
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    module.visit_mut(&mut |node| {
        if node.kind == Kind::Instruction(const { ops::named("loop") }) {
            node.kind = Kind::Instruction(const { ops::named("block") });
        }
    });
    let with_blocks = case.with_bytes(module.encode());
    matches!(
        (prober.ours(Input::of(&with_blocks)).validity(), &comparison.verdict),
        (Some(true), Verdict::Accept) | (Some(false), Verdict::Reject(_))
    )
}

/// A wrong accept, which is the graver side: these two labels differ only if a loop's is not a block's.
pub(super) fn wrong_accept(prober: &mut Prober<'_>, divergence: &Divergence) -> Option<Divergence> {
    let text = "(module (func (result i32) loop (result i32) i32.const 0 i32.const 0 br_table 0 1 end))";
    let case = divergence.case.with_bytes(wat::parse_str(text).expect("the text is well-formed"));
    let comparison = prober.compare(&case);
    (comparison.diverges && comparison.verdict == Verdict::Accept).then(|| Divergence::new(&case, comparison))
}

/// Whether that is no chance: the engine refuses the plainest branch to a loop with a result, too.
pub(super) fn is_cause(prober: &mut Prober<'_>, divergence: &Divergence) -> bool {
    if !fits(prober, divergence) {
        return false;
    }
    let mut is_refused = |body: &str| {
        let bytes = wat::parse_str(format!("(module (func (result i32) loop (result i32) {body} end))"));
        prober.compare(&divergence.case.with_bytes(bytes.expect("the text is well-formed"))).diverges
    };
    is_refused("br 0") && !is_refused("i32.const 0 br 0")
}
