//! The in-house verdict, for people and as JSON.

use serde_json::{Value, json};

use crate::case::Dialect;
use crate::corpus::excerpt;
use crate::oracle::Validation;
use crate::wasm::{self, Validator};

const SPIRV_SCOPE: &str = "instruction-level checks only, not full SPIR-V validation";
const LINES_AROUND: usize = 3;
const LINE_WIDTH: usize = 100;
const OPERANDS_SHOWN: usize = 8;

pub(super) fn json(validation: &Validation, dialect: Dialect) -> Value {
    let mut line = json!({ "verdict": validation.class(), "offset": null, "rule": validation.rule(), "message": null });
    let details = match validation {
        Validation::Wasm(error) => json!({
            "offset": error.offset(),
            "message": error.message(),
            "function": error.function(),
            "instruction": error.instruction(),
            "expected": error.expected_operand().map(|expected| expected.to_string()),
            "found": error.found().map(|found| found.to_string()),
            "dead_code": error.in_dead_code(),
        }),
        Validation::Spirv(error) => {
            json!({ "offset": error.offset(), "message": error.message(), "instruction": error.instruction_name() })
        }
        Validation::Panicked(cause) => json!({ "message": cause }),
        Validation::Valid => json!({}),
    };
    for (key, value) in details.as_object().into_iter().flatten() {
        line[key] = value.clone();
    }
    if let Dialect::Spirv(_) = dialect {
        line["scope"] = json!(SPIRV_SCOPE);
    }
    line
}

pub(super) fn valid_note(dialect: Dialect) -> String {
    if let Dialect::Spirv(_) = dialect { format!("valid ({SPIRV_SCOPE})") } else { "valid".to_owned() }
}

/// The verdict, then the rule, the code around the fault and the stack there. `validator` has just read `bytes`.
pub(super) fn lines(validation: &Validation, dialect: Dialect, bytes: &[u8], validator: &mut Validator) -> Vec<String> {
    let class = validation.class();
    let (mut lines, offset) = match validation {
        Validation::Valid => return vec![valid_note(dialect)],
        Validation::Panicked(cause) => return vec![format!("{class}: {cause}")],
        Validation::Wasm(error) => (
            vec![format!("{class}: {error}"), format!("  rule {}: {}", error.rule(), error.broken_rule().statement())],
            error.offset(),
        ),
        Validation::Spirv(error) => {
            (vec![format!("{class}: {error}"), format!("  rule {} ({SPIRV_SCOPE})", error.rule())], error.offset())
        }
    };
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
