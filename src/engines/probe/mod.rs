//! Finds out what an engine does, with tiny modules: its features, its limits, and whether it only validates.

mod advice;
mod limits;
pub(super) mod modules;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Serialize;

pub(crate) use self::advice::check_declared;
use self::modules::assemble;

use super::CANNOT_LOAD;
use crate::config::OracleConfig;
use crate::edit::size::{Dimension, Quantity, WAYS};
use crate::format::Dialect;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Engine, Input, Patience, Start, Support, Verdict};
use crate::text::note;
use crate::wasm::{Feature, Features, Validator};

/// How long a quick survey spends on what can only give a warning.
const QUICK: Duration = Duration::from_millis(700);

/// What probing found.
#[derive(Debug)]
pub(crate) struct Survey {
    /// The features that it is compared under now.
    pub declared: Features,
    pub features: Vec<FeatureSupport>,
    pub limits: Vec<Refusal>,
    /// What it does beyond validating.
    pub instantiation: Vec<Refusal>,
    /// Whether it accepted every plainly invalid module, so that its accepting shows nothing.
    pub accepts_anything: bool,
}

#[derive(Debug)]
pub(crate) struct FeatureSupport {
    pub feature: Feature,
    pub accepted: usize,
    /// The fields of each module that it did not accept, with its verdict.
    pub refused: Vec<(&'static str, Verdict)>,
    /// The same for those on which it crashed or hung, which says nothing of whether it has the feature.
    pub failed: Vec<(&'static str, Verdict)>,
    /// The modules that its host cannot load.
    skipped: usize,
    /// Whether every module of the feature was answered.
    pub is_complete: bool,
}

/// A valid module that the engine does not accept.
#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    /// The dimension of a limit, or the step of instantiation.
    pub name: &'static str,
    /// The largest size that it accepts, where that was searched for.
    pub largest: Option<u64>,
    pub verdict: &'static str,
    pub message: String,
    /// What to put in `abstain`, if it rejects with a message of its own.
    pub phrase: Option<String>,
}

struct Prober {
    adapter: Box<dyn Adapter>,
    features: Features,
    /// What it says of plainly invalid modules.
    ordinary: Vec<String>,
}

impl Prober {
    /// None if the interrupt came first.
    fn ask(&mut self, bytes: &[u8], interrupt: &Interrupt) -> Option<Verdict> {
        if interrupt.is_due() {
            return None;
        }
        let input = Input { bytes, dialect: Dialect::Wasm(self.features) };
        Some(self.adapter.ask(&[input], Patience::Confirming, interrupt).ok()?.pop()?.verdict)
    }

    /// Goes on with the modules of a feature, for as long as `goes_on` holds.
    fn ask_feature(&mut self, of: &mut FeatureSupport, goes_on: impl Fn(&FeatureSupport) -> bool, until: &Interrupt) {
        for fields in &modules::for_feature(of.feature)[of.accepted + of.refused.len() + of.failed.len() + of.skipped..]
        {
            match goes_on(of).then(|| self.ask(&assemble(fields), until)).flatten() {
                Some(verdict) if verdict.message() == CANNOT_LOAD => of.skipped += 1,
                Some(Verdict::Accept) => of.accepted += 1,
                Some(verdict) if verdict.is_failure() => of.failed.push((fields, verdict)),
                Some(verdict) => of.refused.push((fields, verdict)),
                None => return,
            }
        }
        of.is_complete = of.accepted + of.refused.len() > 0;
    }

    fn refusal(&mut self, name: &'static str, module: &[u8], interrupt: &Interrupt) -> Option<Refusal> {
        let verdict = self.ask(module, interrupt).filter(|it| *it != Verdict::Accept && it.message() != CANNOT_LOAD)?;
        let message = verdict.message().to_owned();
        let phrase = limits::phrase(&message, &self.ordinary).filter(|_| matches!(verdict, Verdict::Reject(_)));
        Some(Refusal { name, largest: None, verdict: verdict.word(), message, phrase })
    }

    /// The limit on modules that are grown in this `way`. If it `searches`, it finds the largest size that is accepted.
    fn limit(
        &mut self,
        (dimension, most): (Dimension, u64),
        way: usize,
        searches: bool,
        interrupt: &Interrupt,
    ) -> Option<Refusal> {
        let grow = |size| dimension.grow_in_way(dimension.seed(), size, way);
        if way > 0 && grow(64) == dimension.grow_in_way(dimension.seed(), 64, way - 1) {
            return None;
        }
        let least = if dimension.quantity() == Quantity::Bytes { 64 } else { 1 };
        let refusal = self.refusal(dimension.unit(), &grow(most)?, interrupt)?;
        // If it refuses the smallest too, it lacks the construct, whatever its size.
        self.ask(&grow(least)?, interrupt).filter(|verdict| *verdict == Verdict::Accept)?;
        // Each crash or hang takes long.
        if !searches || !["reject", "abstain"].contains(&refusal.verdict) {
            return Some(refusal);
        }
        let (mut accepted, mut refused) = (least, most);
        while refused - accepted > 1 {
            let size = accepted.midpoint(refused);
            match self.ask(&grow(size)?, interrupt)? {
                Verdict::Accept => accepted = size,
                verdict if verdict.is_failure() => return Some(refusal),
                _ => refused = size,
            }
        }
        Some(Refusal { largest: Some(accepted), ..refusal })
    }
}

impl Refusal {
    /// The step of instantiation, if this limit on a minimum size comes from running out of memory.
    fn allocation(&self) -> Option<&'static str> {
        let message = self.message.to_lowercase();
        let is_out = ["alloc", "out of memory", "outofmemory", "mmap"].iter().any(|word| message.contains(word));
        let name = if self.name.contains("table") { "allocates tables" } else { "allocates memories" };
        (is_out && self.name.contains("minimum")).then_some(name)
    }
}

impl FeatureSupport {
    fn unknown(feature: Feature) -> FeatureSupport {
        FeatureSupport { feature, accepted: 0, refused: Vec::new(), failed: Vec::new(), skipped: 0, is_complete: false }
    }

    pub fn is_whole(&self) -> bool {
        self.is_complete && self.refused.is_empty() && self.failed.is_empty()
    }

    pub fn is_absent(&self) -> bool {
        self.is_complete && self.accepted == 0 && self.failed.is_empty()
    }

    pub fn is_partial(&self) -> bool {
        self.accepted > 0 && !self.refused.is_empty()
    }
}

impl Survey {
    /// Unless it `is_thorough`, this makes sure only of whether the declared features are right.
    pub fn of(engine: &Engine, is_thorough: bool, interrupt: &Interrupt) -> Result<Survey> {
        let (Support::Switchable(declared) | Support::Declared(declared) | Support::Probed(declared)) = engine.support
        else {
            bail!("it validates {}, and only WebAssembly engines can be probed", engine.format());
        };
        // A slow engine takes a minute over all this.
        let announce = |subject: &str| {
            if is_thorough {
                note(&format!("probing {subject}"));
            }
        };
        announce("the features");
        let mut prober = Prober { adapter: (engine.start)()?, features: declared, ordinary: Vec::new() };
        let on_invalid: Vec<_> =
            modules::INVALID.iter().filter_map(|fields| prober.ask(&assemble(fields), interrupt)).collect();
        prober.ordinary = on_invalid.iter().map(|verdict| verdict.message().to_owned()).collect();

        let mut features: Vec<_> = Features::ALL.iter().chain(declared.drafts()).map(FeatureSupport::unknown).collect();
        let may_be_wrong = |it: &FeatureSupport| {
            it.failed.is_empty() && if declared.has(it.feature) { it.accepted == 0 } else { it.refused.is_empty() }
        };
        features.iter_mut().for_each(|support| prober.ask_feature(support, may_be_wrong, interrupt));

        let is_wrong = features.iter().any(|support| support.is_complete && may_be_wrong(support));
        let rest = &if is_thorough || is_wrong { interrupt.clone() } else { interrupt.within(QUICK) };
        let steps = modules::NOT_INSTANTIABLE.iter();
        let mut instantiation: Vec<_> =
            steps.filter_map(|(name, fields)| prober.refusal(name, &assemble(fields), rest)).collect();
        instantiation.dedup_by(|one, other| (one.name, &one.phrase) == (other.name, &other.phrase));
        features.iter_mut().for_each(|support| prober.ask_feature(support, |_| true, rest));
        if instantiation.iter().any(|step| step.name.contains("imported")) {
            features.iter_mut().for_each(|support| support.refused.retain(|(fields, _)| !fields.contains("(import")));
        }

        let rest = &if is_thorough { interrupt.clone() } else { rest.within(QUICK) };
        let found = features.iter().filter(|support| support.accepted > 0).map(|support| support.feature).collect();
        let is_tried = |&(dimension, _): &(Dimension, u64)| {
            // An engine that instantiates would take gigabytes for a large minimum.
            (is_thorough || instantiation.is_empty() || !limits::is_minimum(dimension))
                && (dimension != Dimension::Imports || instantiation.iter().all(|step| !step.name.contains("imported")))
                && dimension.plain(64).is_some_and(|module| {
                    Validator::new(found).validate(&module).err().is_none_or(|error| error.rule() == "limit")
                })
        };
        let sizes = limits::sizes(is_thorough).into_iter().filter(|_| !rest.is_due()).filter(is_tried);
        let sizes = sizes.inspect(|(dimension, _)| announce(&format!("the limit on {}", dimension.unit())));
        let ways = if is_thorough { WAYS } else { 1 };
        let limit = |size| (0..ways).find_map(|way| prober.limit(size, way, is_thorough, rest));
        let mut limits: Vec<_> = sizes.filter_map(limit).collect();
        instantiation.extend(
            limits
                .extract_if(.., |it| it.allocation().is_some())
                .filter_map(|refusal| Some(Refusal { name: refusal.allocation()?, largest: None, ..refusal })),
        );
        let accepts_anything = on_invalid.iter().all(|verdict| *verdict == Verdict::Accept);
        Ok(Survey { declared, features, limits, instantiation, accepts_anything })
    }
}

/// The features of a built-in engine: those of which it refuses at most one module in four.
pub(super) fn features(start: &Start, settings: &OracleConfig) -> Result<Features> {
    let mut prober = Prober { adapter: start()?, features: Features::ALL, ordinary: Vec::new() };
    let has = |&feature: &Feature| {
        let mut support = FeatureSupport::unknown(feature);
        let allowed = modules::for_feature(feature).len() / 4;
        // One that takes the first module has the late additions, so the others need not be asked.
        let is_open = |it: &FeatureSupport| it.refused.len() <= allowed && (it.accepted == 0 || !it.refused.is_empty());
        prober.ask_feature(&mut support, is_open, &Interrupt::default());
        support.accepted + support.failed.len() > 0 && support.refused.len() <= allowed
    };
    Ok(modules::candidates(&settings.args).iter().filter(has).collect())
}

/// An external engine that is a family of its own, with the features that probing finds.
pub(super) fn engine(name: &str, version: String, settings: &OracleConfig, start: Arc<Start>) -> Result<Engine> {
    let found = features(&*start, settings)?;
    // The flag still changes what it accepts, which would show as findings.
    if let Some(draft) = modules::candidates(&settings.args).drafts().find(|&draft| !found.has(draft)) {
        bail!(
            "it refuses modules of {draft} with that flag on, as if of another revision: take the flag out of `args`"
        );
    }
    Ok(super::external(name, version, Support::Probed(found), start))
}
