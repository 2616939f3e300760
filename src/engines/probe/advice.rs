//! What a survey means for an engine's configuration.

use anyhow::{Result, bail};

use super::{FeatureSupport, Refusal, Survey};
use crate::config::HostConfig;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Support, Verdict};
use crate::wasm::Features;

/// Fails if a user's engine wholly refuses a feature that it is declared to have, or wholly has another. Returns
/// warnings about what else would give false findings.
pub(crate) fn check_declared(engine: &Engine, interrupt: &Interrupt) -> Result<Vec<String>> {
    if !matches!(engine.support, Support::Declared(_)) {
        return Ok(Vec::new());
    }
    let (name, survey) = (&engine.name, Survey::of(engine, false, interrupt)?);
    if let Some(mismatch) = survey.feature_mismatch() {
        bail!(
            "the features of the oracle {name} are wrong: {mismatch}. Write features = \"{}\" in [oracle.{name}], or \
             give those to Engine::new; `wasm-verdict probe {name}` tells more",
            survey.best_features().shortest_list()
        );
    }
    Ok(survey.warnings().iter().map(|warning| format!("the oracle {name} {warning}")).collect())
}

impl Survey {
    /// The features to declare. A partial one stays as it is in a declaration that is otherwise right.
    pub fn best_features(&self) -> Features {
        if self.feature_mismatch().is_none() {
            return self.declared;
        }
        let has = |it: &&FeatureSupport| {
            it.accepted + if self.declared.has(it.feature) { it.failed.len() } else { 0 } > it.refused.len()
        };
        self.features.iter().filter(has).map(|it| it.feature).collect()
    }

    /// How the declared features are wrong, if they are.
    pub fn feature_mismatch(&self) -> Option<String> {
        let names = |is_declared, test: &dyn Fn(&FeatureSupport) -> bool| {
            let wrong = self.features.iter().filter(|it| self.declared.has(it.feature) == is_declared && test(it));
            wrong.map(|it| it.feature.name()).collect::<Vec<_>>().join(", ")
        };
        let lacking = names(true, &|it| it.is_absent() && !it.only_abstains());
        let extra = names(false, &|it| it.is_whole() && !self.accepts_anything);
        let parts = [("it refuses every module with", lacking), ("it also implements", extra)];
        let parts =
            parts.iter().filter(|(_, names)| !names.is_empty()).map(|(words, names)| format!("{words} {names}"));
        let mismatch = parts.collect::<Vec<_>>().join("; and ");
        (!mismatch.is_empty()).then(|| format!("it is taken to have {}, but {mismatch}", self.declared.shortest_list()))
    }

    /// The refusals that would be reported as divergences, although they are no verdicts on validity.
    pub fn false_rejections(&self) -> impl Iterator<Item = &Refusal> {
        self.instantiation.iter().chain(&self.limits).filter(|refusal| refusal.verdict == "reject")
    }

    /// The `host` keys under which it gets no module that it fails to instantiate, added to those that it has.
    pub fn host(&self, mut host: HostConfig) -> HostConfig {
        for step in &self.instantiation {
            match step.name.split(' ').next() {
                Some("resolves") => _ = host.imports.get_or_insert_default(),
                Some("runs") => host.start = Some(false),
                Some("copies") => host.segments_out_of_bounds = Some(false),
                _ => {}
            }
        }
        // It has no other use for a large minimum than to allocate it.
        if !self.instantiation.is_empty() {
            let largest = |what: &str, most: u64| {
                let limits = self.limits.iter().filter(|it| it.name.contains(what) && it.name.contains("minimum"));
                limits.filter_map(|limit| limit.largest).fold(most, u64::min)
            };
            host.memory_pages.get_or_insert(largest("memory", 16));
            host.table_elements.get_or_insert(largest("table", 10_000));
        }
        host
    }

    /// The phrases to add to `abstain`.
    pub fn phrases(&self) -> Vec<&str> {
        let mut phrases: Vec<&str> = self.false_rejections().filter_map(|refusal| refusal.phrase.as_deref()).collect();
        phrases.sort_unstable();
        phrases.dedup();
        let is_needed = |phrase: &&str| !phrases.iter().any(|other| other != phrase && phrase.contains(other));
        phrases.iter().copied().filter(is_needed).collect()
    }

    /// Each follows the engine's name.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let features = self.best_features();
        for support in &self.features {
            let (feature, is_on) = (support.feature, features.has(support.feature));
            warnings.extend(support.failed.first().map(|(fields, verdict)| {
                format!("has a bug in {feature}: given {}, it {}", on_one_line(fields), verdict.describe())
            }));
            match support.refused.iter().find(|(_, verdict)| !matches!(verdict, Verdict::Abstain(_))) {
                Some((fields, verdict)) if is_on && support.is_partial() => {
                    let fields = on_one_line(fields);
                    warnings.push(format!("has only part of {feature}: given {fields}, it {}", verdict.describe()));
                }
                _ if !is_on && support.is_partial() => {
                    warnings.push(format!("accepts part of {feature}, which is not among its features"));
                }
                _ if is_on && support.is_absent() => warnings.push(format!("abstains on all of {feature}")),
                _ => {}
            }
        }
        let names = |refusals: &[Refusal], verdicts: &[&str]| {
            let found = refusals.iter().filter(|refusal| verdicts.contains(&refusal.verdict));
            let mut names: Vec<&str> = found.map(|refusal| refusal.name).collect();
            names.dedup();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let steps = names(&self.instantiation, &["reject", "crash", "timeout"]);
        warnings.extend(steps.map(|steps| {
            format!("seems to instantiate: it {steps}. `wasm-verdict probe` gives the `host` keys for that")
        }));
        warnings.extend(names(&self.limits, &["reject"]).map(|names| format!("rejects for a limit on {names}")));
        warnings.extend(names(&self.limits, &["crash", "timeout"]).map(|names| format!("fails on very many {names}")));
        if let phrases @ [_, ..] = &self.phrases()[..] {
            warnings.push(format!("will get false findings unless you add {phrases:?} to its `abstain`"));
        }
        if self.false_rejections().any(|refusal| refusal.phrase.is_none()) {
            warnings.push(
                "gives some of those refusals the message of an invalid module, so `abstain` cannot cover them"
                    .to_owned(),
            );
        }
        warnings
    }
}

fn on_one_line(fields: &str) -> String {
    fields.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl FeatureSupport {
    fn only_abstains(&self) -> bool {
        self.refused.iter().all(|(_, verdict)| matches!(verdict, Verdict::Abstain(_)))
    }
}
