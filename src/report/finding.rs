//! What a report says of one case.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use super::bug;
use crate::corpus::comment::odd_fields;
use crate::corpus::header::Header;
use crate::corpus::{Assertion, Line, Record, Status, listing};
use crate::format::{Dialect, Format};
use crate::oracle::{InHouse, OUR_NAME, Validation, VerdictKind};
use crate::text::printable;
use crate::triage::{Severity, Signature, probable_group};
use crate::wasm::rule::Rule;

/// The group of the hand-written cases that name no engine.
const NO_ENGINE: &str = "no engine";

#[derive(Serialize)]
pub(super) struct Finding {
    /// In a template, the fields below take the place of its fields of the same name.
    #[serde(flatten)]
    pub header: Header,
    pub engine: String,
    pub cause: String,
    /// What it shares with the cases that probably have its cause, and the cause of the first of those if it is not the first.
    #[serde(skip)]
    pub group: Option<String>,
    pub probably_same_as: Option<String>,
    /// What the engine does or did, such as "accepts an invalid module".
    pub fault: String,
    /// None for a hand-written case that names no divergence.
    pub severity: Option<Severity>,
    pub severity_label: &'static str,
    pub summary: Option<String>,
    pub retired: Option<String>,
    pub upstream: Option<Upstream>,
    /// Whether it could be a vulnerability, and so is not for a public tracker.
    pub is_sensitive: bool,
    pub in_dead_code: bool,
    #[serde(skip)]
    pub format: Format,
    /// Relative to the corpus.
    pub file: String,
    pub size: usize,
    pub class: &'static str,
    /// The features or the target environment.
    pub rules: String,
    pub rule: Option<String>,
    pub statement: Option<&'static str>,
    pub lines: Vec<Line>,
    pub verdicts: Vec<Row>,
    pub command: String,
    pub bug_report: String,
}

/// What the engine's makers know of a finding.
#[derive(Serialize)]
pub(super) struct Upstream {
    pub state: String,
    /// As the case gives it.
    pub place: Option<String>,
    /// Whether that is the address of a web page, and so safe to link to.
    pub is_link: bool,
}

impl Upstream {
    fn of(header: &Header) -> Option<Upstream> {
        let place = header.upstream.clone();
        let state = header.upstream_state.clone().or(place.is_some().then(|| "reported".to_owned()))?;
        let is_link =
            place.as_deref().is_some_and(|place| ["https://", "http://"].iter().any(|web| place.starts_with(web)));
        Some(Upstream { state, place, is_link })
    }
}

/// A row of the verdict table.
#[derive(Serialize)]
pub(super) struct Row {
    pub oracle: String,
    pub version: String,
    pub verdict: String,
    pub message: String,
    pub diverges: bool,
}

impl Finding {
    pub fn new(corpus: &Path, path: &Path, record: &Record) -> Finding {
        let validation = InHouse::verdict_on(&record.case());
        let file = path.strip_prefix(corpus).unwrap_or(path).to_string_lossy().into_owned();
        let (engine, verdict, cause) = match Signature::parse(&record.signature) {
            Some(Signature { oracle, verdict, cause }) => (oracle, verdict, cause),
            None => {
                let first = record.diverges.first_key_value();
                let (engine, verdict) = first.map_or((NO_ENGINE, ""), |(engine, verdict)| (engine, verdict));
                (engine, verdict, if record.signature.is_empty() { &*file } else { &record.signature })
            }
        };
        let in_dead_code = validation.wasm_error().is_some_and(|error| error.in_dead_code());
        let is_invalid_wasm = matches!((record.dialect, &record.assertion), (Dialect::Wasm(_), Assertion::Invalid(_)));
        let rule = record.rule.clone().or(validation.rule().map(str::to_owned));
        let (rules, statement) = match record.dialect {
            Dialect::Wasm(features) => {
                (features.to_string(), rule.as_deref().and_then(Rule::named).map(Rule::statement))
            }
            other => (format!("{}, {other}", other.format()), None),
        };
        // A case of the first release records none.
        let severity =
            record.severity.or(VerdictKind::named(verdict).map(|verdict| Severity::of(verdict, &validation)));
        let mut finding = Finding {
            header: record.header.clone(),
            engine: engine.to_owned(),
            cause: cause.to_owned(),
            group: probable_group(&record.signature, record.message()).filter(|_| record.status != Status::Fixed),
            probably_same_as: None,
            fault: fault(verdict, &record.assertion),
            severity,
            severity_label: severity.map_or("", label),
            summary: record.summary.clone().filter(|summary| !summary.is_empty()),
            retired: record.retired.clone().filter(|_| record.status == Status::Fixed),
            upstream: Upstream::of(record),
            is_sensitive: record.status != Status::Fixed
                && (verdict == "crash" || (is_invalid_wasm && severity == Some(Severity::InvalidLiveCode))),
            in_dead_code,
            format: record.dialect.format(),
            size: record.module.len(),
            class: record.assertion.class(),
            rules,
            rule,
            statement,
            lines: lines(record, &validation),
            verdicts: verdicts(record, &validation),
            command: command(path, record),
            bug_report: String::new(),
            file,
        };
        finding.bug_report = bug::report(&finding, record);
        finding
    }
}

fn label(severity: Severity) -> &'static str {
    match severity {
        Severity::Crash => "crash or hang",
        Severity::WrongResult => "wrong result",
        Severity::InvalidLiveCode => "invalid live code",
        Severity::ValidRefused => "valid refused",
        Severity::InvalidDeadCode => "invalid dead code",
        Severity::LaxEncoding => "lax encoding",
    }
}

fn fault(verdict: &str, assertion: &Assertion) -> String {
    let module =
        format!("{} {} module", if let Assertion::Invalid(_) = assertion { "an" } else { "a" }, assertion.class());
    match verdict {
        "accept" => format!("accepts {module}"),
        "reject" => format!("rejects {module}"),
        "crash" => format!("crashes on {module}"),
        "result" => format!("returns a wrong result from {module}"),
        "trap" => format!("traps wrongly in {module}"),
        "timeout" => format!("hangs on {module}"),
        _ => format!("is tested with {module}"),
    }
}

/// The text, the bytes around the fault where that is in none of its lines, and the odd bytes.
fn lines(record: &Record, validation: &Validation) -> Vec<Line> {
    let module = &record.module;
    let offset = validation.offset();
    let mut lines = crate::corpus::abridged(listing(module, offset));
    if let Some(offset) = offset.filter(|_| !lines.iter().any(|line| line.marked)) {
        const WIDTH: usize = 8;
        const ROWS_AROUND: usize = 16;
        let fault_row = offset.min(module.len().saturating_sub(1)) / WIDTH;
        let rows = module.chunks(WIDTH).enumerate().filter(|(row, _)| row.abs_diff(fault_row) <= ROWS_AROUND);
        lines.extend(rows.map(|(row, bytes)| {
            let hex: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
            Line { offset: Some(row * WIDTH), text: format!(";; {:#06x}:{hex}", row * WIDTH), marked: row == fault_row }
        }));
    }
    let odd = odd_fields(module).into_iter();
    lines.extend(odd.map(|field| Line { offset: None, text: printable(&format!(";; {field}")), marked: false }));
    lines
}

/// The oracles as the case recorded them, those that diverge first, and the in-house validator as it answers now.
fn verdicts(record: &Record, validation: &Validation) -> Vec<Row> {
    let names: BTreeSet<&String> = record.oracles.keys().chain(record.diverges.keys()).collect();
    let recorded = names.into_iter().filter(|&name| name != OUR_NAME).map(|name| {
        let said = record.oracles.get(name).cloned().unwrap_or_default();
        let listed = record.diverges.get(name);
        let verdict = listed.cloned().unwrap_or(said.verdict);
        Row { oracle: name.clone(), version: said.version, verdict, message: said.message, diverges: listed.is_some() }
    });
    let ours = validation.verdict();
    let mut rows = vec![Row {
        oracle: OUR_NAME.to_owned(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        verdict: ours.word().to_owned(),
        message: ours.message().to_owned(),
        diverges: ours.word() != record.assertion.verdict(),
    }];
    rows.extend(recorded);
    rows.sort_by_key(|row| !row.diverges);
    rows
}

fn command(path: &Path, record: &Record) -> String {
    let oracles: Vec<&str> = record.diverges.keys().map(String::as_str).filter(|&name| name != OUR_NAME).collect();
    let (path, oracles) = (path.to_string_lossy(), oracles.join(","));
    let mut words = vec!["wasm-verdict", "compare"];
    if !oracles.is_empty() {
        words.extend(["--oracles", &oracles]);
    }
    if path.starts_with('-') {
        words.push("--");
    }
    words.push(&path);
    // Quoting fails only on a NUL, which no shell could pass on.
    shlex::try_join(words).unwrap_or_default()
}
