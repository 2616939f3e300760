//! Puts modules to running oracles, each under features that it and we share.

use anyhow::{Context, Result, bail};

use super::guard::guarded;
use super::process::CANNOT_START;
use super::referee::{Referee, Ruling};
use super::{Engine, Input, Oracle, Support, Verdict, probe};
use crate::case::Dialect;
use crate::wasm::rule::Rule;

/// One oracle's verdict, beside ours under the same features.
#[derive(Clone, Debug)]
pub(crate) struct Opinion {
    /// The case's own, unless the engine cannot be switched to it.
    pub dialect: Dialect,
    pub ours: Ruling,
    pub verdict: Verdict,
    /// Whether the two differ, or the oracle crashed or hung.
    pub diverges: bool,
}

impl Engine {
    /// The rules under which it would judge a module of `dialect`; none if it is for another format.
    pub(crate) fn dialect_for(&self, dialect: Dialect) -> Option<Dialect> {
        match (self.support, dialect) {
            (Support::Switchable(all), Dialect::Wasm(asked)) => Some(Dialect::Wasm(asked.intersection(all))),
            (Support::Declared(own) | Support::Probed(own), Dialect::Wasm(_)) => Some(Dialect::Wasm(own)),
            (Support::Spirv, Dialect::Spirv(_)) => Some(dialect),
            _ => None,
        }
    }

    /// Why its verdict would say nothing, given our rulings under the case's features and under its own.
    fn excuse(&self, asked: &Ruling, own: &Ruling) -> Option<String> {
        let error = own.wasm_error()?;
        let is_probed = matches!(self.support, Support::Probed(_));
        if let Some(feature) = error.missing_feature() {
            // One that is switched off or declared absent must be refused, which is worth testing.
            let only_engine_lacks_it = asked.wasm_error().is_none_or(|error| error.missing_feature() != Some(feature));
            let is_declared = matches!(self.support, Support::Declared(_));
            return (is_probed || (only_engine_lacks_it && !is_declared)).then(|| format!("lacks {feature}"));
        }
        match error.broken_rule() {
            Rule::Limit => Some("past a limit of the in-house validator".to_owned()),
            Rule::Reserved | Rule::Component if !matches!(self.support, Support::Switchable(_)) => {
                Some("uses a proposal that the in-house validator lacks".to_owned())
            }
            _ => None,
        }
    }
}

/// A running engine.
pub(crate) struct Judge {
    pub engine: Engine,
    oracle: Box<dyn Oracle>,
    /// What it did on a harmless module, once it fails on that too.
    breakdown: Option<String>,
}

impl Judge {
    pub fn start(engine: &Engine) -> Result<Judge> {
        let oracle = (engine.start)().with_context(|| format!("cannot start the oracle {}", engine.name))?;
        Ok(Judge { engine: engine.clone(), oracle, breakdown: None })
    }

    /// Fails if the engine has stopped working, as when its program is gone. It then abstains on everything.
    pub fn check(&self) -> Result<()> {
        let Some(breakdown) = &self.breakdown else { return Ok(()) };
        bail!("the oracle {} has stopped working: given a harmless module, it {breakdown}", self.engine.name)
    }

    /// A failure is the module's only if the engine still works.
    fn ask_while_working(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        if self.breakdown.is_none() {
            let verdicts = self.ask(inputs);
            if !self.engine.in_process && verdicts.iter().any(is_failure) {
                let again = self.ask(&[probe::harmless(self.engine.support)]).remove(0);
                self.breakdown = is_failure(&again).then(|| probe::describe(&again));
            }
            if self.breakdown.is_none() {
                return verdicts;
            }
        }
        vec![Verdict::Abstain("it has stopped working".to_owned()); inputs.len()]
    }

    /// An opinion on each input, given our ruling on it.
    pub fn hear_all(&mut self, referee: &mut Referee, cases: &[(Input<'_>, &Ruling)]) -> Vec<Opinion> {
        let (mut opinions, mut due) = (Vec::with_capacity(cases.len()), Vec::with_capacity(cases.len()));
        for (nth, &(input, ruling)) in cases.iter().enumerate() {
            let dialect = self.engine.dialect_for(input.dialect);
            let own = Input { dialect: dialect.unwrap_or(input.dialect), ..input };
            let ours = if own.dialect == input.dialect { ruling.clone() } else { referee.rule(own) };
            let excuse = match dialect {
                Some(_) => self.engine.excuse(ruling, &ours),
                None => Some("judges another format".to_owned()),
            };
            if excuse.is_none() {
                due.push((nth, own));
            }
            let verdict = Verdict::Abstain(excuse.unwrap_or_default());
            opinions.push(Opinion { dialect: own.dialect, ours, verdict, diverges: false });
        }
        let (places, inputs): (Vec<usize>, Vec<Input<'_>>) = due.into_iter().unzip();
        for (nth, verdict) in places.into_iter().zip(self.ask_while_working(&inputs)) {
            let opinion = &mut opinions[nth];
            opinion.diverges = differs(&opinion.ours, &verdict);
            opinion.verdict = verdict;
        }
        opinions
    }

    pub fn hear(&mut self, referee: &mut Referee, input: Input<'_>) -> Opinion {
        let ruling = referee.rule(input);
        self.hear_all(referee, &[(input, &ruling)]).remove(0)
    }

    /// The oracle's bare verdicts, with no regard for features.
    pub fn ask(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        let cause = match guarded(|| self.oracle.judge_batch(inputs)) {
            Ok(verdicts) if verdicts.len() == inputs.len() => return verdicts,
            Ok(verdicts) => format!("gave {} verdicts for {} modules", verdicts.len(), inputs.len()),
            Err(cause) => cause,
        };
        // The panic may have left it in any state. If it cannot start again, the old one keeps crashing, visibly.
        if let Ok(fresh) = (self.engine.start)() {
            self.oracle = fresh;
        }
        if inputs.len() == 1 {
            vec![Verdict::Crash(cause)]
        } else {
            inputs.chunks(1).flat_map(|one| self.ask(one)).collect()
        }
    }
}

fn is_failure(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Abstain(reason) => reason.starts_with(CANNOT_START),
        verdict => matches!(verdict, Verdict::Crash(_) | Verdict::Timeout),
    }
}

fn differs(ours: &Ruling, verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Accept => ours.validity() == Some(false),
        Verdict::Reject(message) => match ours.spirv_error() {
            Some(error) => !super::spirv_val::same_refusal(error, message),
            None => ours.validity() == Some(true),
        },
        Verdict::Abstain(_) => false,
        Verdict::Crash(_) | Verdict::Timeout => true,
    }
}

/// The in-house validators and some running engines.
pub(crate) struct Panel {
    pub referee: Referee,
    pub judges: Vec<Judge>,
}

impl Panel {
    pub fn start(engines: &[Engine]) -> Result<Panel> {
        Ok(Panel { referee: Referee::default(), judges: engines.iter().map(Judge::start).collect::<Result<_>>()? })
    }

    /// Fails if an engine has stopped working.
    pub fn check(&self) -> Result<()> {
        self.judges.iter().try_for_each(Judge::check)
    }

    /// Our ruling, and each judge's opinion.
    pub fn hear(&mut self, input: Input<'_>) -> (Ruling, Vec<Opinion>) {
        let ruling = self.referee.rule(input);
        let opinions = self.judges.iter_mut().flat_map(|judge| judge.hear_all(&mut self.referee, &[(input, &ruling)]));
        let opinions = opinions.collect();
        (ruling, opinions)
    }
}
