//! What `fuzz --verbose` adds to the summary: what was generated and reached, and what was known.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use super::summary::{percent, some_of};
use crate::campaign::summary::Summary;

fn most_first(counts: &BTreeMap<String, u64>) -> impl Iterator<Item = String> {
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(name, &count)| format!("{name} ({})", HumanCount(count)))
}

pub(super) fn lines(summary: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, counts) in &summary.generators {
        let valid = percent(counts.accepted, counts.cases);
        lines.push(format!("generator {name}: {} cases, {valid}% valid", HumanCount(counts.cases)));
    }
    for (name, counts) in &summary.oracles {
        lines.push(format!("abstentions of {name}: {}", some_of(most_first(&counts.abstentions))));
    }
    lines.extend(reach(summary));
    lines.extend(checklist(summary));
    lines.extend(most_first(&summary.known).map(|hits| format!("known: {hits}")));
    lines.extend(most_first(&summary.known_classes).map(|hits| format!("known class: {hits}")));
    lines
}

/// The rules by the oracles, with the wrong answers out of the probes. Rules with none share one line.
fn checklist(summary: &Summary) -> Vec<String> {
    let failed = summary.checklist.iter().filter(|(_, row)| row.values().any(|counts| counts.wrong > 0));
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (rule, row) in failed {
        let cell =
            |oracle| row.get(oracle).map_or("-".to_owned(), |counts| format!("{}/{}", counts.wrong, counts.probes));
        rows.push([rule.clone()].into_iter().chain(summary.oracles.keys().map(cell)).collect());
    }
    let (passed, other) = (summary.checklist.len() - rows.len(), if rows.is_empty() { "" } else { " other" });
    if !rows.is_empty() {
        rows.insert(
            0,
            ["checklist, wrong/probes".to_owned()].into_iter().chain(summary.oracles.keys().cloned()).collect(),
        );
    }
    let is_whole = summary.oracles.values().all(|counts| counts.probes_left == 0);
    let rest = (passed > 0 && is_whole).then(|| format!("checklist: no wrong answer on {passed}{other} rules"));
    super::aligned(&rows).into_iter().chain(rest).collect()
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
