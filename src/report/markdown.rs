//! The findings as Markdown. The same corpus gives the same text.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Report;
use super::finding::Finding;
use crate::text::printable;

const PREFACE: &str = "# Findings\n\n\
    Generated from the corpus by `wasm-verdict report`: change a case's `note`, not this page.\n\n\
    An engine that crashes, or accepts invalid live code, should hear of it through its private security channel.";

impl Report {
    pub fn to_markdown(&self) -> String {
        let mut parts = vec![PREFACE.to_owned()];
        if self.engines.is_empty() {
            parts.push("The corpus holds no findings.".to_owned());
        } else {
            let rows = self.findings().map(|finding| {
                let cells = [&finding.engine, &finding.cause, &finding.fault, finding.status.name()].map(escaped);
                format!("\n| {} |", cells.join(" | "))
            });
            parts.push(format!("| Engine | Cause | Fault | Status |\n|---|---|---|---|{}", rows.collect::<String>()));
        }
        for engine in &self.engines {
            parts.push(format!("## {}", escaped(&engine.name)));
            parts.extend(engine.findings.iter().flat_map(section));
        }
        parts.join("\n\n") + "\n"
    }
}

fn section(finding: &Finding) -> Vec<String> {
    let Finding { engine, fault, rules, file, status, .. } = finding;
    let mut parts = vec![
        format!("### {}", code(&finding.cause)),
        format!("Case {} ({}): under {}, {} {fault}.", code(file), status.name(), code(rules), escaped(engine)),
    ];
    if let Some(rule) = &finding.rule {
        let statement = finding.statement.map(|statement| format!(": {}", escaped(statement)));
        parts.push(format!("Rule {}{}", code(rule), statement.as_deref().unwrap_or(".")));
    }
    parts.extend(finding.note.as_deref().map(|note| format!("Note: {}", escaped(note))));
    let (language, mark) = if finding.is_spirv { ("spvasm", "  ; <-- here") } else { ("wat", "  ;; <-- here") };
    let lines = finding.lines.iter().map(|line| format!("{}{}\n", line.text, if line.marked { mark } else { "" }));
    parts.push(fenced(language, &lines.collect::<String>()));
    parts.push(verdict_table(finding));
    parts
}

pub(super) fn verdict_table(finding: &Finding) -> String {
    let rows = finding.verdicts.iter().map(|row| {
        let [oracle, version, verdict, message] =
            [&row.oracle, &row.version, &row.verdict, &row.message].map(|cell| escaped(cell));
        let verdict = if row.diverges { format!("**{verdict}**") } else { verdict };
        format!("\n| {oracle} | {version} | {verdict} | {message} |")
    });
    format!("| Engine | Version | Verdict | Message |\n|---|---|---|---|{}", rows.collect::<String>())
}

/// Text for anywhere but the start of a line, on one line.
pub(super) fn escaped(text: &str) -> String {
    /// An underscore within a word is plain.
    static SPECIAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\\`*\[\]<>|&#~$]|\b_+|_+\b").unwrap());
    let line = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let escape = |found: &Captures<'_>| found[0].chars().flat_map(|c| ['\\', c]).collect::<String>();
    SPECIAL.replace_all(&line, escape).into_owned()
}

/// A code span, for use outside of tables.
pub(super) fn code(text: &str) -> String {
    let ticks = backticks_beyond(text, 1);
    let space = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{ticks}{space}{}{space}{ticks}", printable(text))
}

pub(super) fn fenced(language: &str, text: &str) -> String {
    let ticks = backticks_beyond(text, 3);
    format!("{ticks}{language}\n{}\n{ticks}", text.trim_end())
}

/// A delimiter that nothing in `text` can close.
fn backticks_beyond(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}
