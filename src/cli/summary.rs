//! A run's progress and summary, for people.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use crate::campaign::Progress;
use crate::campaign::summary::{Finding, Moment, SlowShape, Summary};

/// Longer lists are cut short; `--json` has them whole.
const MOST_NAMES: usize = 12;

fn percent(part: u64, whole: u64) -> u64 {
    (100 * part).checked_div(whole).unwrap_or_default()
}

pub(super) fn progress(progress: &Progress) -> String {
    let Progress { moment: Moment { seconds, cases, findings }, accepted, ref sampled, reducing } = *progress;
    let (rate, valid) = (HumanCount((cases as f64 / seconds) as u64), percent(accepted, cases));
    let mut line =
        format!("{} cases in {seconds:.0} s ({rate}/s), {valid}% valid, new findings: {findings}", HumanCount(cases));
    if reducing > 0 {
        line += &format!(", reducing: {reducing}");
    }
    if !sampled.is_empty() {
        line += &format!(
            "; sampled: {}",
            some_of(sampled.iter().map(|(name, count)| format!("{name} {}", HumanCount(*count))))
        );
    }
    line
}

pub(super) fn heading(sort: &str, finding: &Finding) -> String {
    let aside = if finding.existed { ", which was there already but not as a known cause" } else { "" };
    format!("{sort}: {} in {}{aside}", finding.signature, finding.file)
}

fn some_of(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    if names.len() > MOST_NAMES {
        let more = format!("and {} more", names.len() - MOST_NAMES);
        names.splice(MOST_NAMES.., [more]);
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

fn most_first(counts: &BTreeMap<String, u64>) -> impl Iterator<Item = String> {
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(name, &count)| format!("{name} ({})", HumanCount(count)))
}

pub(super) fn lines(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, counts) in &summary.generators {
        lines.push(format!(
            "generator {name}: {} cases, {}% valid",
            HumanCount(counts.cases),
            percent(counts.accepted, counts.cases)
        ));
    }
    for (name, counts) in &summary.oracles {
        let (judged, divergences, reasons) =
            (HumanCount(counts.judged), HumanCount(counts.divergences), some_of(most_first(&counts.abstentions)));
        lines.push(format!(
            "oracle {name} {}: judged {judged}, diverged on {divergences}; abstentions: {reasons}",
            counts.version
        ));
    }
    lines.extend(reach(summary));
    lines.extend(checklist(summary));
    lines.extend(most_first(&summary.known).map(|hits| format!("known: {hits}")));
    lines.extend(most_first(&summary.known_classes).map(|hits| format!("known class: {hits}")));
    lines.extend(findings(summary));
    let moment = Moment { seconds: summary.seconds, cases: summary.cases, findings: summary.new_findings };
    let end = progress(&Progress { moment, accepted: summary.accepted, ..Progress::default() });
    let unfinished =
        Some(summary.unfinished.len()).filter(|&count| count > 0).map(|count| format!(", unfinished: {count}"));
    lines.push(format!("{end}{}; --seed {}", unfinished.unwrap_or_default(), summary.seed));
    lines
}

/// What is new, and what is kept aside.
pub(super) fn findings(summary: &Summary) -> Vec<String> {
    let mut lines: Vec<String> = summary.slow.iter().map(slow).collect();
    if summary.unconfirmed > 0 {
        lines.push(format!("divergences that a fresh oracle did not repeat: {}", summary.unconfirmed));
    }
    for (oracle, unsteady) in &summary.unsteady {
        let inputs = unsteady.inputs.join(", ");
        lines.push(format!("unsteady: {oracle} fails at random ({}), as on {inputs}", HumanCount(unsteady.count)));
    }
    for (sort, findings) in
        [("stateful", &summary.stateful), ("unfinished", &summary.unfinished), ("new", &summary.findings)]
    {
        for finding in findings {
            let severity = serde_json::to_value(finding.severity).unwrap_or_default();
            lines.push(heading(sort, finding));
            lines.push(format!("  {}: {}", severity.as_str().unwrap_or_default(), finding.summary));
        }
    }
    lines
}

fn slow(SlowShape { oracle, shape, avoided, seconds, file }: &SlowShape) -> String {
    let time = seconds.map_or("a hang or a crash".to_owned(), |seconds| format!("{seconds:.2} s"));
    format!(
        "slow: {oracle} on {shape} ({time} on {file}){}",
        if *avoided { "; it was given few more of them" } else { "" }
    )
}

/// The rules by the oracles, with the wrong answers out of the probes. Rules with none share one line.
fn checklist(summary: &Summary) -> Vec<String> {
    let failed = summary.checklist.iter().filter(|(_, row)| row.values().any(|counts| counts.wrong > 0));
    let mut rows: Vec<(&str, Vec<String>)> = Vec::new();
    for (rule, row) in failed {
        let cell =
            |oracle| row.get(oracle).map_or("-".to_owned(), |counts| format!("{}/{}", counts.wrong, counts.probes));
        rows.push((rule, summary.oracles.keys().map(cell).collect()));
    }
    let (passed, other) = (summary.checklist.len() - rows.len(), if rows.is_empty() { "" } else { " other" });
    if !rows.is_empty() {
        rows.insert(0, ("checklist, wrong/probes", summary.oracles.keys().cloned().collect()));
    }
    let first = rows.iter().map(|(rule, _)| rule.len()).max().unwrap_or_default();
    let width = |column: usize| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or_default();
    let line = |(rule, cells): &(&str, Vec<String>)| {
        let cells = cells.iter().enumerate().map(|(column, cell)| format!("  {cell:>0$}", width(column)));
        format!("{rule:first$}{}", cells.collect::<String>())
    };
    let rest = (passed > 0).then(|| format!("checklist: no wrong answer on {passed}{other} rules"));
    rows.iter().map(line).chain(rest).collect()
}

fn reach(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    if !summary.rules.is_empty() {
        let (rules, dead) = (&summary.rules, &summary.dead_instructions);
        let never = rules
            .iter()
            .filter(|(_, counts)| counts.live + counts.dead == 0)
            .map(|(name, _)| name.clone())
            .collect::<Vec<_>>();
        let in_dead_code = rules.values().filter(|counts| counts.dead > 0).count();
        lines.push(format!(
            "rules broken: {} of {}, {in_dead_code} in dead code; never: {}",
            rules.len() - never.len(),
            rules.len(),
            some_of(never)
        ));
        let [seen, accepted, rejected] =
            [&dead.never_seen, &dead.never_accepted, &dead.never_rejected].map(|never| dead.total - never.len());
        lines.push(format!(
            "instructions in dead code: {seen} of {}, {accepted} accepted, {rejected} rejected; never seen: {}",
            dead.total,
            some_of(dead.never_seen.clone())
        ));
    }
    if let Some(sweep) = summary.sweep {
        let next = sweep.complete_length.or(sweep.shard_length).map_or(0, |length| length + 1);
        let done = match (sweep.complete_length, sweep.shard_length) {
            (Some(length), _) => format!("complete up to length {length}"),
            (None, Some(length)) => format!("this shard has done its part up to length {length}"),
            (None, None) => "no length is done".to_owned(),
        };
        lines.push(format!("sweep: {done}, {:.1}% of length {next}", 100.0 * sweep.next_share));
    }
    lines.extend(summary.coverage.tallies().map(|(tested, never)| format!("{tested}; never: {}", some_of(never))));
    lines
}
