//! Tables from the JSON summary of a run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::campaign::summary::ProbeCounts;
use crate::wasm::rule::Rule;

/// The checklist's results, by rule and engine.
#[derive(Serialize)]
pub(super) struct Matrix {
    oracles: BTreeSet<String>,
    rows: Vec<MatrixRow>,
}

#[derive(Serialize)]
struct MatrixRow {
    rule: String,
    statement: Option<&'static str>,
    cells: Vec<ProbeCounts>,
}

impl Matrix {
    pub fn of(summary: &Value) -> serde_json::Result<Matrix> {
        let rules: BTreeMap<String, BTreeMap<String, ProbeCounts>> =
            Option::deserialize(&summary["checklist"])?.unwrap_or_default();
        let oracles: BTreeSet<String> = rules.values().flat_map(BTreeMap::keys).cloned().collect();
        let row = |(rule, cells): (String, BTreeMap<String, ProbeCounts>)| MatrixRow {
            statement: Rule::named(&rule).map(Rule::statement),
            cells: oracles.iter().map(|oracle| cells.get(oracle).copied().unwrap_or_default()).collect(),
            rule,
        };
        let mut rows: Vec<MatrixRow> = rules.into_iter().map(row).collect();
        rows.sort_by_key(|row| row.cells.iter().all(|cell| cell.wrong == 0));
        Ok(Matrix { oracles, rows })
    }
}

/// A list of the summary, with a column for each key of its entries.
#[derive(Serialize)]
pub(super) struct Table {
    title: &'static str,
    meaning: &'static str,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// What a run saw and could not make a case of.
    pub fn needing_attention(summary: &Value) -> [Table; 6] {
        [
            (
                "/overnight/failures",
                "Failing fuzz targets",
                "These inputs became no case, and their targets still fail on them. The log has the whole report.",
            ),
            (
                "/unfinished",
                "Pending findings",
                "The last run ended before it had reduced these. The next run resumes them.",
            ),
            (
                "/stateful",
                "Findings of state",
                "These divergences show only after the engine has been given other modules.",
            ),
            ("/unsteady", "Unsteady engines", "These engines fail at random. The inputs on which they did are kept."),
            (
                "/unrecorded",
                "Cases without a record",
                "These cover only their own modules, until `replay --update` records more.",
            ),
            (
                "/slow",
                "Withheld modules",
                "An engine hangs on such modules, as a case records, so it was not given them.",
            ),
        ]
        .map(|(key, title, meaning)| {
            let entries = summary.pointer(key).map(entries).unwrap_or_default();
            let keys: BTreeSet<&String> =
                entries.iter().filter_map(Value::as_object).flat_map(|entry| entry.keys()).collect();
            // A finding's `seconds` is only when it was seen.
            let is_shown = |column: &&String| !["seconds", "avoided", "group"].contains(&column.as_str());
            let mut columns: Vec<String> = keys.into_iter().filter(is_shown).cloned().collect();
            columns.sort_by_key(|column| !["oracle", "signature", "cause"].contains(&column.as_str()));
            let rows =
                entries.iter().map(|entry| columns.iter().map(|column| text(&entry[column])).collect()).collect();
            Table { title, meaning, columns: columns.iter().map(|column| column.replace('_', " ")).collect(), rows }
        })
    }
}

/// The items of a list, or those of a map by oracle, each with its `oracle`.
fn entries(value: &Value) -> Vec<Value> {
    let named = value.as_object().into_iter().flatten().filter_map(|(oracle, entry)| {
        let mut entry = entry.as_object()?.clone();
        entry.insert("oracle".to_owned(), oracle.as_str().into());
        Some(Value::Object(entry))
    });
    named.chain(value.as_array().into_iter().flatten().cloned()).collect()
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => format!("{:.2}", number.as_f64().unwrap_or_default()),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
