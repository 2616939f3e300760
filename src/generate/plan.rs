//! Which cases a run makes. A batch depends only on the seed and its number, so any thread can make any.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::checklist::{self, Probe};
use super::choices::Choices;
use super::sweep::Sweep;
use super::{Generator, large, run};
use crate::case::Case;
use crate::edit::host::HostLimits;
use crate::format::Format;
use crate::hash::stable_hash;
use crate::sync::lock;
use crate::wasm::{Feature, Features};

/// Cases in a batch.
pub(crate) const BATCH: usize = 64;
/// The `dense` generator takes as long for one batch as for this many, so they share its pool.
const BATCHES_OF_POOL: usize = 12;
/// The probes of execution in a batch. They are far larger than other cases.
const EXECUTIONS: usize = 16;
/// Among so many batches of those comes one of random programs, which a slow engine would otherwise never get to.
const EXECUTIONS_TO_PROGRAMS: usize = 6;
/// The weights that differ for an engine that runs modules.
const WEIGHTS_FOR_RUNNING: [(Generator, u64); 2] = [(Generator::Smith, 8), (Generator::Tree, 16)];
/// The same for an engine in this process, whose time goes by the bytes. It keeps the larger modules to a fifth of that.
const WEIGHTS_FOR_FAST: [(Generator, u64); 3] =
    [(Generator::DeadCode, 640), (Generator::Mutate, 480), (Generator::Sweep, 40)];
/// Inputs in a row that may yield no case before a batch is left short.
const BARREN_INPUTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FeatureChoice {
    pub most: Features,
    /// Whether some cases have fewer, which tests how engines gate them.
    pub varies: bool,
}

impl FeatureChoice {
    pub(super) fn draw(self, choose: &mut Choices<'_>) -> Features {
        match choose.below(if self.varies { 16 } else { 1 }) {
            1 => {
                self.most.intersection(choose.of(&[Features::WASM1, Features::WASM2, Features::WASM2, Features::WASM3]))
            }
            2 => self.most.without(choose.of(Feature::ALL)),
            3 => self.most.iter().filter(|_| !choose.one_in(4)).collect(),
            // Some engines lack it, and a case that has it is then validated a second time.
            4..12 => self.most.without(Feature::LegacyExceptions),
            _ => self.most,
        }
    }
}

/// One of `count` parts of a run, numbered from zero here and from one on the command line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    fn part<T>(self, all: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        all.into_iter().skip(self.index as usize).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    /// Both `1/2, 2/2` and `0/2, 1/2` cover a run: shard N is shard 0.
    fn from_str(text: &str) -> Result<Shard> {
        let (index, count) = text.split_once('/').context("write it as I/N, such as 1/4")?;
        let (index, count): (u32, u32) = (index.trim().parse()?, count.trim().parse()?);
        ensure!(count > 0 && index <= count, "in I/N, N is at least 1 and I is at most N");
        Ok(Shard { index: (index % count).into(), count: count.into() })
    }
}

/// What an engine does with a valid module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Backend {
    pub runs: bool,
    pub is_fast: bool,
    /// None for a user's engine, which does not say.
    pub compiles: Option<bool>,
}

impl Backend {
    /// A batch of `dense` costs as much as dozens of others, which only an engine that compiles makes up for.
    fn dense_weight(self) -> Option<u64> {
        match (self.compiles, self.runs) {
            (Some(true), _) => Some(24),
            (_, true) => Some(4),
            (None, false) => Some(1),
            (Some(false), false) => None,
        }
    }
}

pub(crate) struct Batch<'a> {
    pub generator: Generator,
    pub cases: Vec<Case>,
    /// What each case is about, if they are of the checklist.
    pub probes: &'a [Probe],
}

/// What comes before the rounds. The kinds take turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Validation,
    Execution,
    Programs,
    Inputs,
}

pub(crate) struct Plan {
    pub seed: u64,
    /// Whether no generator was asked for by name.
    is_default_mix: bool,
    shard: Shard,
    /// This shard's part of the checklist, which comes before the rounds.
    checklist: Vec<Probe>,
    /// Whether the engine runs modules. If so, it gets the checklist of execution too, and the user's modules made runnable.
    runs: bool,
    executions: Vec<run::checklist::Probe>,
    runnable_inputs: Vec<Case>,
    /// The leading batches: the kind of each, and how many of that kind come before it.
    leading: Vec<(Lead, u64)>,
    /// Each generator's batches in a round.
    weights: BTreeMap<Generator, u64>,
    /// How many cases follow the checklist, if they have an end.
    count: Option<u64>,
    /// One round of the mix: each batch's generator, and how many of its batches come before it in the round.
    round: Vec<(Generator, u64)>,
    choice: FeatureChoice,
    inputs: HashMap<Format, Vec<Vec<u8>>>,
    sweep: Option<Sweep>,
    /// The last pool of `dense`, with its number.
    pool: Mutex<Option<(u64, Vec<Case>)>>,
    /// What the random cases keep to.
    pub hosts: Vec<HostLimits>,
}

impl Plan {
    /// With no `generators`, the default mix of those that can work with the features. `seeds` are the user's own modules.
    pub fn new(
        generators: &[Generator],
        choice: FeatureChoice,
        seeds: Vec<Vec<u8>>,
        seed: u64,
        shard: Shard,
    ) -> Result<Plan> {
        let (most, has_gc) = (choice.most, super::tree::can_work_with(choice.most));
        ensure!(
            has_gc || !generators.contains(&Generator::Tree),
            "the tree generator needs the gc feature and those it builds on"
        );
        let mut mix = generators.to_vec();
        if mix.is_empty() {
            mix.extend([Generator::DeadCode, Generator::Mutate, Generator::Laws, Generator::Sweep, Generator::Smith]);
            mix.extend([Generator::Checklist, Generator::Large]);
            mix.extend(has_gc.then_some(Generator::Tree));
        }
        let weights = mix.iter().map(|&generator| (generator, generator.weight())).collect();
        let (round, is_default_mix) = (round_of(&weights), generators.is_empty());
        let sweep = mix.contains(&Generator::Sweep).then(|| Sweep::new(most));
        let mut inputs: HashMap<Format, Vec<Vec<u8>>> = HashMap::new();
        seeds.into_iter().for_each(|module| inputs.entry(Format::of(&module)).or_default().push(module));
        let checklist = if mix.contains(&Generator::Checklist) {
            shard.part(checklist::probes(most)).collect()
        } else {
            Vec::new()
        };
        let count = round.is_empty().then_some(0);
        let plan = Plan {
            seed,
            is_default_mix,
            shard,
            checklist,
            runs: false,
            executions: Vec::new(),
            runnable_inputs: Vec::new(),
            leading: Vec::new(),
            weights,
            count,
            round,
            choice,
            inputs,
            sweep,
            pool: Mutex::default(),
            hosts: Vec::new(),
        };
        Ok(plan.with_leading_batches())
    }

    fn with_leading_batches(mut self) -> Plan {
        let executions = self.executions.len().div_ceil(EXECUTIONS);
        let counts = [
            (Lead::Validation, self.checklist.len().div_ceil(BATCH)),
            (Lead::Execution, executions),
            (Lead::Programs, self.early_programs() / BATCH),
            (Lead::Inputs, self.runnable_inputs.len().div_ceil(BATCH)),
        ];
        self.leading = round_of(&counts.into_iter().map(|(lead, count)| (lead, count as u64)).collect());
        self
    }

    fn early_programs(&self) -> usize {
        let batches = self.executions.len() / EXECUTIONS / EXECUTIONS_TO_PROGRAMS;
        if self.weights.contains_key(&Generator::Run) { batches * BATCH } else { 0 }
    }

    /// Ends it after so many cases. The checklist is never cut, and the other generators get at least a quarter of the
    /// count, so a small count is passed.
    pub fn within(mut self, cases: Option<u64>) -> Plan {
        if cases == Some(0) {
            (self.checklist, self.executions, self.runnable_inputs, self.leading) = Default::default();
        }
        let leading = self.probe_count() + (self.early_programs() + self.runnable_inputs.len()) as u64;
        if let Some(cases) = cases.filter(|_| !self.round.is_empty()) {
            self.count = Some(cases.saturating_sub(leading).max(cases / 4));
        }
        self
    }

    /// Fits it to what an engine does beyond validating. `large` are those of the user's modules that are no seeds.
    pub fn for_backend(mut self, backend: Backend, large: &[Vec<u8>]) -> Plan {
        let most = self.choice.most;
        self.runs = backend.runs;
        if self.runs && self.weights.contains_key(&Generator::Checklist) {
            self.executions = self.shard.part(run::checklist::probes(most)).collect();
        }
        let inputs = self.inputs.get(&Format::Wasm).into_iter().flatten().chain(large).filter(|_| self.runs);
        let runnable = |bytes: &Vec<u8>| run::make_runnable(&Case::wasm(bytes.clone(), most), self.seed);
        self.runnable_inputs = self.shard.part(inputs).filter_map(runnable).collect();
        if self.is_default_mix {
            let fast: &[_] = if backend.is_fast { &WEIGHTS_FOR_FAST } else { &[] };
            for &(generator, weight) in if self.runs { &WEIGHTS_FOR_RUNNING } else { fast } {
                self.weights.entry(generator).and_modify(|it| *it = weight);
            }
            self.weights.extend(self.runs.then(|| (Generator::Run, Generator::Run.weight())));
            self.weights.extend(backend.dense_weight().map(|weight| (Generator::Dense, weight)));
            self.round = round_of(&self.weights);
            // A compiler's validator is another oracle, and has the checklist as that.
            self.checklist.retain(|_| backend.compiles != Some(true));
        }
        self.with_leading_batches()
    }

    pub fn is_counted(&self) -> bool {
        self.count.is_some()
    }

    /// Whether it is no shard of a larger run.
    pub fn is_whole(&self) -> bool {
        self.shard.count == 1
    }

    pub fn has_whole_checklist(&self) -> bool {
        self.is_whole() && !self.checklist.is_empty()
    }

    /// The probes of validation, in their order.
    pub fn checklist(&self) -> &[Probe] {
        &self.checklist
    }

    /// Those of both halves of the checklist.
    pub fn probe_count(&self) -> u64 {
        (self.checklist.len() + self.executions.len()) as u64
    }

    /// How many batches come first and should go to every engine.
    pub fn leading_batches(&self) -> u64 {
        self.leading.len() as u64
    }

    /// The number of batches, if the plan has an end.
    pub fn total_batches(&self) -> Option<u64> {
        self.count.map(|count| self.leading_batches() + count.div_ceil(BATCH as u64))
    }

    pub fn has_batch(&self, number: u64) -> bool {
        self.total_batches().is_none_or(|total| number < total)
    }

    /// The features that any case may have.
    pub fn features(&self) -> Features {
        self.choice.most
    }

    /// This shard's `number`th batch.
    pub fn batch(&self, number: u64) -> Batch<'_> {
        let Some(number) = number.checked_sub(self.leading_batches()) else {
            return self.leading_batch(number);
        };
        let (rounds, place) = (number / self.round.len() as u64, number % self.round.len() as u64);
        let (generator, earlier) = self.round[place as usize];
        // Among this generator's batches in all shards.
        let serial = (rounds * self.weights[&generator] + earlier) * self.shard.count + self.shard.index;
        let mut cases = match (generator, &self.sweep) {
            (Generator::Sweep, Some(sweep)) => {
                (0..BATCH as u64).map(|nth| sweep.case(serial * BATCH as u64 + nth)).collect()
            }
            (Generator::Dense, _) => self.dense_cases(serial),
            _ => self.random_cases(generator, serial, BATCH),
        };
        let left = self.count.map_or(u64::MAX, |count| count.saturating_sub(number * BATCH as u64));
        cases.truncate(left.min(BATCH as u64) as usize);
        let is_valid = matches!(generator, Generator::Smith | Generator::Tree | Generator::Dense | Generator::Laws);
        // The others keep the imports and the limits that a runnable module cannot have.
        for case in cases.iter_mut().step_by(2).filter(|_| self.runs && is_valid) {
            run::make_runnable(case, stable_hash(&case.bytes)).into_iter().for_each(|runnable| *case = runnable);
        }
        Batch { generator, cases, probes: &[] }
    }

    fn leading_batch(&self, number: u64) -> Batch<'_> {
        fn part<T>(all: &[T], size: usize, nth: u64) -> &[T] {
            all.chunks(size).nth(nth as usize).unwrap_or_default()
        }
        let (lead, nth) = self.leading[number as usize];
        let probes = if lead == Lead::Validation { part(&self.checklist, BATCH, nth) } else { &[] };
        let cases = match lead {
            Lead::Validation => probes.iter().map(|probe| probe.case.clone()).collect(),
            Lead::Execution => part(&self.executions, EXECUTIONS, nth).iter().map(|probe| probe.case()).collect(),
            // The rounds count their batches up from zero, so they never get to these.
            Lead::Programs => self.random_cases(Generator::Run, !(nth * self.shard.count + self.shard.index), BATCH),
            Lead::Inputs => part(&self.runnable_inputs, BATCH, nth).to_vec(),
        };
        Batch { generator: if lead < Lead::Programs { Generator::Checklist } else { Generator::Run }, cases, probes }
    }

    fn dense_cases(&self, serial: u64) -> Vec<Case> {
        let (number, mut pool) = (serial / BATCHES_OF_POOL as u64, lock(&self.pool));
        pool.take_if(|(earlier, _)| *earlier != number);
        let make = || (number, self.random_cases(Generator::Dense, number, BATCHES_OF_POOL * BATCH));
        pool.get_or_insert_with(make)
            .1
            .chunks(BATCH)
            .nth(serial as usize % BATCHES_OF_POOL)
            .unwrap_or_default()
            .to_vec()
    }

    fn random_cases(&self, generator: Generator, serial: u64, count: usize) -> Vec<Case> {
        let seeds = self.inputs.get(&generator.format()).map_or(&[][..], Vec::as_slice);
        let key = [&self.seed.to_le_bytes()[..], &serial.to_le_bytes(), generator.name().as_bytes()].concat();
        let mut rng = fastrand::Rng::with_seed(stable_hash(&key));
        let (mut cases, mut input, mut barren) = (Vec::with_capacity(2 * BATCH), vec![0; generator.input_length()], 0);
        if generator == Generator::Large {
            rng.fill(&mut input);
            large::scheduled(&mut Choices::new(&input), serial, self.choice.most, &mut cases);
        }
        while cases.len() < count && barren < BARREN_INPUTS {
            let before = cases.len();
            rng.fill(&mut input);
            generator.generate(&input, self.choice, seeds, &mut cases);
            barren = if cases.len() == before { barren + 1 } else { 0 };
        }
        cases.truncate(count);
        for case in cases.iter_mut().filter(|_| generator.format() == Format::Wasm) {
            for host in &self.hosts {
                host.fit(&case.bytes).into_iter().for_each(|bytes| *case = case.with_bytes(bytes));
            }
        }
        // A wrong result is slow to reduce, so each fault should first show in the smallest module that has it.
        if generator == Generator::Run {
            cases.sort_by_key(|case| case.bytes.len());
        }
        cases
    }

    /// The cases that this shard must judge for the sweep to cover its part of all sequences up to `length`.
    pub fn sweep_cases(&self, length: u32) -> Option<u64> {
        let batches = self.sweep.as_ref()?.total(length).div_ceil(BATCH as u64);
        Some(batches.saturating_sub(self.shard.index).div_ceil(self.shard.count).saturating_mul(BATCH as u64))
    }

    /// How far the sweep gets in the batches before `end`: the complete length, and the share of the next.
    pub fn sweep_reach(&self, end: u64) -> Option<(Option<usize>, f64)> {
        let (sweep, length) = (self.sweep.as_ref()?, self.round.len() as u64);
        let whole_batches = self.count.map_or(u64::MAX, |count| count / BATCH as u64);
        let random = end.saturating_sub(self.leading_batches()).min(whole_batches);
        let in_last_round =
            self.round[..(random % length) as usize].iter().filter(|(it, _)| *it == Generator::Sweep).count();
        let batches = random / length * self.weights[&Generator::Sweep] + in_last_round as u64;
        Some(sweep.reach((batches * self.shard.count + self.shard.index) * BATCH as u64))
    }
}

fn round_of<T: Copy + Ord>(weights: &BTreeMap<T, u64>) -> Vec<(T, u64)> {
    let mut round: Vec<_> =
        weights.iter().flat_map(|(&generator, &weight)| (0..weight).map(move |nth| (generator, nth))).collect();
    // Spreads each generator's batches over the round, with its first one early so that a short run has them all.
    round.sort_by_key(|&(generator, nth)| (nth << 16) / weights[&generator]);
    round
}
