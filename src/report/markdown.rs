//! The findings as Markdown. The same corpus gives the same text.

use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Report;
use super::finding::{Finding, Upstream};
use crate::text::printable;

const PREFACE: &str = "# Findings\n\n\
    Generated from the corpus by `wasm-verdict report`: change a case's `note`, not this page. A case keeps the name that its cause had when it was found.\n\n\
    An engine that crashes, or accepts invalid live code, should hear of it through its private security channel.";

/// Programs read the first four, so new ones go at the end.
const COLUMNS: &str =
    "| Engine | Cause | Fault | Status | Severity | Case | Upstream | Note |\n|---|---|---|---|---|---|---|---|";

impl Report {
    /// A table with a row for each cause, for a page in `folder`. With `details`, each case follows in full.
    pub fn to_markdown(&self, folder: &Path, details: bool) -> String {
        let mut parts = vec![PREFACE.to_owned()];
        parts.extend(self.problems.iter().map(|problem| format!("Left out: {}", escaped(problem))));
        if self.findings.is_empty() {
            parts.push("The corpus holds no findings.".to_owned());
        } else {
            let corpus = relative(&self.corpus, folder);
            parts.push(
                COLUMNS.to_owned() + &self.findings.iter().map(|finding| row(finding, &corpus)).collect::<String>(),
            );
        }
        let engines: BTreeSet<&String> = self.findings.iter().map(|finding| &finding.engine).collect();
        for engine in engines.into_iter().filter(|_| details) {
            parts.push(format!("## {}", escaped(engine)));
            parts.extend(self.findings.iter().filter(|finding| finding.engine == *engine).flat_map(section));
        }
        parts.join("\n\n") + "\n"
    }
}

fn row(finding: &Finding, corpus: &Path) -> String {
    let plain = [&finding.engine, &finding.cause, &finding.fault, finding.header.status.name(), finding.severity_label];
    let mut cells = Vec::from(plain.map(escaped));
    let path = corpus.join(&finding.file).to_string_lossy().replace(MAIN_SEPARATOR, "/");
    cells.push(format!("[case]({})", percent_encoded(&path, "/")));
    cells.push(match &finding.upstream {
        Some(Upstream { state, place: Some(link), is_link: true }) => {
            format!("[{}]({})", escaped(state), percent_encoded(link, "/:?=&#%+"))
        }
        Some(Upstream { state, place: Some(place), .. }) => escaped(&format!("{state}: {place}")),
        Some(Upstream { state, .. }) => escaped(state),
        None => String::new(),
    });
    let kin = finding.probably_same_as.as_ref().map(|cause| format!("Probably the same cause as {cause}."));
    let remarks = [&finding.retired, &kin, &finding.summary, &finding.header.note].into_iter().flatten();
    cells.push(remarks.map(|remark| escaped(remark)).collect::<Vec<_>>().join(" "));
    format!("\n| {} |", cells.join(" | "))
}

/// The way from the folder `from` to `path`.
fn relative(path: &Path, from: &Path) -> PathBuf {
    let [path, from] = [path, from].map(|path| Path::new(".").join(path).canonicalize().unwrap_or(path.to_owned()));
    let shared = path.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}

fn percent_encoded(text: &str, kept: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) || kept.as_bytes().contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

fn section(finding: &Finding) -> Vec<String> {
    let Finding { engine, fault, rules, file, header, .. } = finding;
    let mut parts = vec![
        format!("### {}", code(&finding.cause)),
        format!("Case {} ({}): under {}, {} {fault}.", code(file), header.status.name(), code(rules), escaped(engine)),
    ];
    if let Some(rule) = &finding.rule {
        let statement = finding.statement.map(|statement| format!(": {}", escaped(statement)));
        parts.push(format!("Rule {}{}", code(rule), statement.as_deref().unwrap_or(".")));
    }
    parts.extend(finding.header.note.as_deref().map(|note| format!("Note: {}", escaped(note))));
    let (language, mark) = (finding.format.text().language, &*format!("  {} <-- here", finding.format.text().comment));
    let lines = finding.lines.iter().map(|line| format!("{}{}\n", line.text, if line.marked { mark } else { "" }));
    parts.push(fenced(language, &lines.collect::<String>()));
    parts.push(verdict_table(finding));
    parts.extend(finding.header.stderr.as_deref().map(|text| fenced("text", text)));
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

pub(crate) fn fenced(language: &str, text: &str) -> String {
    let ticks = backticks_beyond(text, 3);
    let lines: Vec<String> = text.trim_end().lines().map(printable).collect();
    format!("{ticks}{language}\n{}\n{ticks}", lines.join("\n"))
}

/// A delimiter that nothing in `text` can close.
fn backticks_beyond(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}
