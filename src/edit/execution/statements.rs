//! Splits a runnable module into statements that leave the stack as it was. They make up most of such a module, and any
//! of them can be removed.

use std::ops::Range;

use crate::edit::{Bodies, Node, code, parse};
use crate::wasm::module::section;
use crate::wasm::{Features, Validator};

/// The index of a body, and a range of its instructions.
type Statement = (usize, Range<usize>);

/// Returns the parsed module, and its stack-neutral statements that are not nested in a block.
fn statements_of(bytes: &[u8]) -> Option<(Node, Vec<Statement>)> {
    let mut validator = Validator::new(Features::ALL);
    validator.validate(bytes).ok().filter(|_| bytes.len() <= 16 * super::LARGEST)?;
    let (module, mut found) = (parse(bytes, Bodies::Parsed), Vec::new());
    for body in 0..module.entries(section::CODE).len() {
        let (code, steps) = (module.code(body), validator.steps(bytes, body));
        // The places at which a statement may have begun, each with the height of the stack there.
        let mut starts: Vec<(usize, usize)> = Vec::new();
        for at in code::statements(code, &code::statement_ends(code), 0) {
            let height = steps[at].available;
            if let Some((start, _)) = starts.pop_if(|(_, earlier)| *earlier == height) {
                while found.pop_if(|(of, inner): &mut Statement| *of == body && inner.start >= start).is_some() {}
                found.push((body, start..at));
            }
            starts.push((at, height));
            starts.retain(|&(_, earlier)| earlier + steps[at].popped <= height);
        }
    }
    Some((module, found))
}

/// Returns a number for each statement, which only serves to distinguish it from its neighbours.
pub(crate) fn statement_numbers(bytes: &[u8]) -> Option<Vec<u16>> {
    Some((0..statements_of(bytes)?.1.len()).map(|nth| nth as u16).collect())
}

pub(crate) fn without_statements(bytes: &[u8], doomed: Range<usize>) -> Option<Vec<u8>> {
    let (mut module, statements) = statements_of(bytes)?;
    for (body, range) in statements[doomed].iter().rev() {
        module.code_mut(*body)?.drain(range.clone());
    }
    Some(module.encode())
}
