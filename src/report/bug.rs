//! A finding as a bug report for its engine, in Markdown.

use super::finding::Finding;
use super::markdown::{code, escaped, fenced, verdict_table};
use crate::corpus::Record;
use crate::format::Dialect;

const JS_ENGINES: [&str; 3] = ["v8", "spidermonkey", "jsc"];
/// A larger module is left to `export`.
const LONGEST_ARRAY: usize = 4096;

pub(super) fn report(finding: &Finding, record: &Record) -> String {
    let Finding { engine, fault, cause, class, rules, .. } = finding;
    let mut parts = vec![format!("# {} {fault}: {}", escaped(engine), code(cause))];
    if finding.is_sensitive {
        parts.push(
            "**Do not file this in public.** A crash, or invalid live code that is accepted, may be a vulnerability: \
             send it through the engine's private security channel."
                .to_owned(),
        );
    }
    let mut verdict = format!("Under {} this module is {class}.", code(rules));
    verdict.extend(finding.statement.map(|statement| format!(" {}", escaped(statement))));
    if finding.in_dead_code {
        verdict += " The fault is in unreachable code, which is validated too.";
    }
    parts.extend(finding.summary.as_deref().map(|summary| format!("Summary: {}", escaped(summary))));
    parts.push(verdict);
    parts.extend(finding.header.note.as_deref().map(|note| format!("Note: {}", escaped(note))));
    parts.push(fenced(record.extension(), &record.body()));
    let nearest = record.nearest.as_deref().map(|diff| fenced("diff", diff));
    parts.extend(nearest.map(|diff| format!("With this change, the engine gets the module right:\n\n{diff}")));
    if matches!(record.dialect, Dialect::Wasm(_))
        && JS_ENGINES.contains(&engine.as_str())
        && record.module.len() <= LONGEST_ARRAY
    {
        let bytes: Vec<String> = record.module.iter().map(u8::to_string).collect();
        let expected = *class == "valid";
        let call = format!("WebAssembly.validate(new Uint8Array([{}])) // should be {expected}", bytes.join(","));
        parts.push(fenced("js", &call));
    }
    parts.push(verdict_table(finding));
    parts.extend(finding.header.stderr.as_deref().map(|text| fenced("text", text)));
    parts.join("\n\n")
}
