//! A run's progress and summary, for people.

use std::path::Path;

use indicatif::HumanCount;

use crate::campaign::Progress;
use crate::campaign::summary::{Finding, Moment, OracleCounts, SlowShape, Summary};
use crate::report::grouped;

/// Longer lists are cut short; `--json` has them whole.
const MOST_NAMES: usize = 12;
/// So many groups of findings of one sort fit on a screen with the rest.
const MOST_GROUPS: usize = 8;

pub(super) fn percent(part: u64, whole: u64) -> u64 {
    (100 * part).checked_div(whole).unwrap_or_default()
}

pub(super) fn progress(progress: &Progress) -> String {
    let Progress { moment: Moment { seconds, cases, findings }, accepted, ref judged, reducing } = *progress;
    let (rate, valid) = (HumanCount((cases as f64 / seconds) as u64), percent(accepted, cases));
    let mut line =
        format!("{} cases in {seconds:.0} s ({rate}/s), {valid}% valid, new findings: {findings}", HumanCount(cases));
    if reducing > 0 {
        line += &format!(", reducing: {reducing}");
    }
    if !judged.is_empty() {
        line += &format!(
            "; judged: {}",
            some_of(judged.iter().map(|(name, count)| format!("{name} {}", HumanCount(*count))))
        );
    }
    line
}

pub(super) fn heading(sort: &str, finding: &Finding) -> String {
    let aside = if finding.existed { ", a file that existed but did not list this divergence" } else { "" };
    format!("{sort}: {} in {}{aside}", finding.signature, finding.file)
}

pub(super) fn some_of(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    if names.len() > MOST_NAMES {
        let more = format!("and {} more", names.len() - MOST_NAMES);
        names.splice(MOST_NAMES.., [more]);
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// How much each oracle was asked, what is new, and what to do next. If it `is_verbose`, no list is cut short.
pub(super) fn lines(summary: &Summary, corpus: &Path, is_verbose: bool) -> Vec<String> {
    // The built-in pair are second opinions, unless they are all that there is.
    let mut oracles: Vec<_> = summary.oracles.iter().collect();
    oracles.sort_by_key(|(name, _)| ["wasmparser", "wasmtime"].contains(&name.as_str()));
    let mut lines: Vec<String> = oracles.into_iter().map(|(name, counts)| oracle(name, counts, summary)).collect();
    lines.extend(findings(summary, if is_verbose { usize::MAX } else { MOST_GROUPS }));
    lines.extend(next_steps(summary, corpus));
    let moment = Moment { seconds: summary.seconds, cases: summary.cases, findings: summary.new_findings };
    let mut end = progress(&Progress { moment, accepted: summary.accepted, ..Progress::default() });
    if !summary.unfinished.is_empty() {
        end += &format!(", unfinished: {}", summary.unfinished.len());
    }
    lines.push(format!("{end}, known divergences: {}; --seed {}", HumanCount(summary.known_hits), summary.seed));
    lines
}

fn oracle(name: &str, counts: &OracleCounts, summary: &Summary) -> String {
    let OracleCounts { version, judged, divergences, probes, probes_left, abstentions } = counts;
    let name_and_version = if version == "unknown" { name.to_owned() } else { format!("{name} {version}") };
    let (judged, divergences, abstained) =
        (HumanCount(*judged), HumanCount(*divergences), HumanCount(abstentions.values().sum()));
    let line =
        format!("{name_and_version}: judged {judged} modules, diverged on {divergences}, abstained on {abstained}");
    let rows = || summary.checklist.values().filter_map(|row| row.get(name));
    let (wrong, untested): (u64, u64) = (rows().map(|it| it.wrong).sum(), rows().map(|it| it.untested).sum());
    let untested = if untested > 0 { format!(", {untested} untested") } else { String::new() };
    match (probes, probes_left) {
        (0, _) => line,
        (_, 0) => format!("{line}; checklist: {wrong} of {probes} wrong{untested}"),
        _ => format!("{line}; checklist cut off after {} of {probes}, {wrong} wrong{untested}", probes - probes_left),
    }
}

/// What is new, and what is kept aside.
pub(super) fn findings(summary: &Summary, most_groups: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (sort, findings) in
        [("new", &summary.findings), ("unfinished", &summary.unfinished), ("stateful", &summary.stateful)]
    {
        let groups = grouped(findings, |finding| finding.group.as_ref().unwrap_or(&finding.file).clone());
        for group in groups.iter().take(most_groups) {
            let severity = serde_json::to_value(group[0].severity).unwrap_or_default();
            lines.push(heading(sort, group[0]));
            lines.push(format!("  {}: {}", severity.as_str().unwrap_or_default(), group[0].summary));
            if most_groups == usize::MAX {
                lines.extend(group[1..].iter().map(|finding| heading("  probably the same cause", finding)));
            } else if group.len() > 1 {
                lines.push(format!(
                    "  and {} more with probably the same cause, such as {}",
                    group.len() - 1,
                    group[1].file
                ));
            }
        }
        let rest: usize = groups.iter().skip(most_groups).map(Vec::len).sum();
        lines.extend((rest > 0).then(|| format!("{sort}: {rest} more that are no graver; --verbose lists them")));
    }
    for (oracle, unsteady) in &summary.unsteady {
        let inputs = unsteady.inputs.join(", ");
        lines.push(format!("unsteady: {oracle} fails at random ({}), as on {inputs}", HumanCount(unsteady.count)));
    }
    lines.extend(summary.slow.iter().take(most_groups).map(|SlowShape { oracle, withheld, file, .. }| {
        format!("slow: {oracle} was not given {withheld} modules that would make it hang as {file} does")
    }));
    lines
}

/// Why stored cases fail the run, if they do, with the command that mends it.
pub(super) fn unrecorded(summary: &Summary, corpus: &Path) -> Option<String> {
    let mut oracles: Vec<&str> = summary.unrecorded.iter().map(Finding::oracle).collect();
    oracles.dedup();
    Some(format!(
        "unrecorded: {} stored cases, such as {}, do not record which divergences they cover, so those count as new. \
         Add the records with `wasm-verdict replay {} --oracles {} --update`",
        summary.unrecorded.len(),
        summary.unrecorded.first()?.file,
        quoted(&corpus.to_string_lossy()),
        oracles.join(",")
    ))
}

fn next_steps(summary: &Summary, corpus: &Path) -> Vec<String> {
    let mut lines = Vec::from_iter(unrecorded(summary, corpus));
    lines.extend(summary.findings.first().map(|gravest| {
        format!(
            "next: `wasm-verdict compare {} --oracles {}` explains a case. Fix the bug, or commit the case to make it known",
            quoted(&gravest.file),
            gravest.oracle()
        )
    }));
    if !summary.unfinished.is_empty() {
        lines.push(
            "next: run the same command with `--cases 0`, and no `--time`, to finish what is unfinished".to_owned(),
        );
    }
    lines
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
}
