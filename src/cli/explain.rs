//! The in-house verdict, for people and as JSON.

use serde_json::{Value, json};

use crate::corpus::excerpt;
use crate::format::Dialect;
use crate::oracle::Validation;
use crate::wasm::{self, Validator};

const LINES_AROUND: usize = 3;
const LINE_WIDTH: usize = 100;
const OPERANDS_SHOWN: usize = 8;

pub(super) fn json(validation: &Validation, dialect: Dialect) -> Value {
    let mut line = validation.details();
    (line["verdict"], line["offset"], line["rule"]) =
        (json!(validation.class()), json!(validation.offset()), json!(validation.rule()));
    if let Some(caveat) = dialect.format().caveat() {
        line["scope"] = json!(caveat);
    }
    line
}

pub(super) fn valid_note(dialect: Dialect) -> String {
    dialect.format().caveat().map_or("valid".to_owned(), |caveat| format!("valid ({caveat})"))
}

/// The verdict, then the rule, the code around the fault and the stack there. `validator` has just read `bytes`.
pub(super) fn lines(validation: &Validation, dialect: Dialect, bytes: &[u8], validator: &mut Validator) -> Vec<String> {
    let class = validation.class();
    if let Validation::Valid = validation {
        return vec![valid_note(dialect)];
    }
    let mut lines = vec![format!("{class}: {}", validation.reason())];
    let (Some(rule), Some(offset)) = (validation.rule(), validation.offset()) else { return lines };
    let statement = validation.wasm_error().map(|error| format!(": {}", error.broken_rule().statement()));
    let caveat = dialect.format().caveat().map(|caveat| format!(" ({caveat})"));
    lines.push(format!("  rule {rule}{}", statement.or(caveat).unwrap_or_default()));
    // A limit is passed by a count, which no one line shows.
    if class != "over-limit" {
        lines.extend(excerpt(bytes, offset, LINES_AROUND).into_iter().map(|line| {
            let place = line.offset.map(|offset| format!("{offset:#x}")).unwrap_or_default();
            let (mark, text) = (if line.marked { '>' } else { ' ' }, line.text.trim_start());
            let more = if text.chars().nth(LINE_WIDTH).is_some() { "..." } else { "" };
            format!("  {mark} {place:>9}  {text:.LINE_WIDTH$}{more}")
        }));
    }
    lines.extend(validation.wasm_error().and_then(|error| stack(validator, bytes, error)));
    lines
}

fn stack(validator: &mut Validator, bytes: &[u8], error: &wasm::Error) -> Option<String> {
    let trace = validator.trace(bytes, error)?;
    let hidden = trace.operands.len().saturating_sub(OPERANDS_SHOWN);
    let below =
        [trace.polymorphic.then(|| "(polymorphic)".to_owned()), (hidden > 0).then(|| format!("({hidden} more)"))];
    let operands =
        trace.operands[hidden..].iter().map(|operand| format!("{} from {}", operand.ty, operand.producer.name));
    Some(format!("  stack, top last: [{}]", below.into_iter().flatten().chain(operands).collect::<Vec<_>>().join(", ")))
}
