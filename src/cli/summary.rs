//! A run's progress and summary, for people.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use crate::campaign::summary::{Moment, Summary};

/// Longer lists are cut short; `--json` has them whole.
const MOST_NAMES: usize = 12;

fn percent(part: u64, whole: u64) -> u64 {
    (100 * part).checked_div(whole).unwrap_or_default()
}

pub(super) fn progress(Moment { seconds, cases, findings }: Moment, accepted: u64) -> String {
    let rate = HumanCount((cases as f64 / seconds) as u64);
    format!(
        "{} cases in {seconds:.0} s ({rate}/s), {}% valid, new findings: {findings}",
        HumanCount(cases),
        percent(accepted, cases)
    )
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
    lines.extend(most_first(&summary.known).map(|hits| format!("known: {hits}")));
    lines.extend(most_first(&summary.known_classes).map(|hits| format!("known class: {hits}")));
    if summary.unconfirmed > 0 {
        lines.push(format!("divergences that a fresh oracle did not repeat: {}", summary.unconfirmed));
    }
    lines.extend(summary.findings.iter().map(|finding| format!("new: {} in {}", finding.signature, finding.file)));
    let end = Moment { seconds: summary.seconds, cases: summary.cases, findings: summary.new_findings };
    lines.push(format!("{}; --seed {}", progress(end, summary.accepted), summary.seed));
    lines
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
        let next = sweep.complete_length.map_or(0, |length| length + 1);
        let complete = sweep
            .complete_length
            .map_or("no length is complete".to_owned(), |length| format!("complete up to length {length}"));
        lines.push(format!("sweep: {complete}, {:.1}% of length {next}", 100.0 * sweep.next_share));
    }
    for (what, tally) in summary.spirv.iter().flat_map(|coverage| coverage.as_object()).flatten() {
        let never =
            tally["never_judged"].as_array().into_iter().flatten().filter_map(|name| name.as_str().map(str::to_owned));
        lines.push(format!(
            "gated SPIR-V {what} judged: {} of {}; never: {}",
            tally["judged"],
            tally["total"],
            some_of(never)
        ));
    }
    lines
}
