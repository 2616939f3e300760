//! Which cases a run makes. A batch depends only on the seed and its number, so any thread can make any.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use arbitrary::Unstructured;

use super::checklist::{self, Probe};
use super::choices::Choices;
use super::sweep::Sweep;
use super::{Generator, large};
use crate::case::Case;
use crate::edit::host::HostLimits;
use crate::format::Format;
use crate::hash::stable_hash;
use crate::wasm::{Feature, Features};

/// Cases in a batch.
pub(crate) const BATCH: usize = 64;
/// Inputs in a row that may yield no case before a batch is left short.
const BARREN_INPUTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FeatureChoice {
    pub most: Features,
    /// Whether some cases have fewer, which tests how engines gate them.
    pub varies: bool,
}

impl FeatureChoice {
    pub(super) fn draw(self, u: &mut Unstructured<'_>) -> Features {
        let mut choose = Choices::take_from(u);
        let features = match choose.below(if self.varies { 16 } else { 1 }) {
            1 => {
                self.most.intersection(choose.of(&[Features::WASM1, Features::WASM2, Features::WASM2, Features::WASM3]))
            }
            2 => self.most.without(choose.of(Feature::ALL)),
            3 => self.most.iter().filter(|_| !choose.one_in(4)).collect(),
            _ => self.most,
        };
        *u = choose.into_rest();
        features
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

pub(crate) struct Batch {
    pub generator: Generator,
    pub cases: Vec<Case>,
}

pub(crate) struct Plan {
    pub seed: u64,
    /// Whether no generator was asked for by name.
    pub is_default_mix: bool,
    shard: Shard,
    /// This shard's part of the checklist, which comes before the rounds.
    checklist: Vec<Probe>,
    /// One round of the mix: each batch's generator, and how many of its batches come before it in the round.
    round: Vec<(Generator, u64)>,
    choices: Vec<FeatureChoice>,
    inputs: HashMap<Format, Vec<Vec<u8>>>,
    sweep: Option<Sweep>,
    /// What the random cases keep to.
    pub hosts: Vec<HostLimits>,
}

impl Plan {
    /// With no `generators`, the default mix of those that can work with the features. `choices` take turns, and the
    /// sweep uses the first. `seeds` are the user's own modules.
    pub fn new(
        generators: &[Generator],
        choices: Vec<FeatureChoice>,
        seeds: Vec<Vec<u8>>,
        seed: u64,
        shard: Shard,
    ) -> Result<Plan> {
        let most = choices.first().context("there are no features to generate for")?.most;
        let has_gc = choices.iter().any(|choice| super::tree::can_work_with(choice.most));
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
        mix.sort();
        mix.dedup();
        let (round, is_default_mix) = (round_of(&mix), generators.is_empty());
        let sweep = mix.contains(&Generator::Sweep).then(|| Sweep::new(most));
        let mut inputs: HashMap<Format, Vec<Vec<u8>>> = HashMap::new();
        seeds.into_iter().for_each(|module| inputs.entry(Format::of(&module)).or_default().push(module));
        let checklist = if mix.contains(&Generator::Checklist) { checklist_for(&choices, shard) } else { Vec::new() };
        Ok(Plan { seed, is_default_mix, shard, checklist, round, choices, inputs, sweep, hosts: Vec::new() })
    }

    /// Leaves the other generators, if there are any, at least half of a run of so many cases.
    pub fn within(mut self, cases: Option<u64>) -> Plan {
        if let Some(cases) = cases.filter(|_| !self.round.is_empty()) {
            self.checklist.truncate(usize::try_from(cases / 2).unwrap_or(usize::MAX));
        }
        self
    }

    pub fn add_to_mix(&mut self, generator: Generator) {
        let mix: BTreeSet<Generator> = self.round.iter().map(|&(generator, _)| generator).chain([generator]).collect();
        self.round = round_of(&Vec::from_iter(mix));
    }

    pub fn is_only_sweep(&self) -> bool {
        self.checklist.is_empty() && self.round.iter().all(|&(generator, _)| generator == Generator::Sweep)
    }

    /// The cases of the leading batches, in their order, with what each is about.
    pub fn checklist(&self) -> &[Probe] {
        &self.checklist
    }

    /// How many batches come first and should go to every engine. The last of them may be short.
    pub fn leading_batches(&self) -> u64 {
        self.checklist.len().div_ceil(BATCH) as u64
    }

    /// The number of batches, if the plan has an end. Later ones are empty.
    pub fn total_batches(&self) -> Option<u64> {
        self.round.is_empty().then(|| self.leading_batches())
    }

    /// The features that any case may have.
    pub fn features(&self) -> Features {
        self.choices.iter().flat_map(|choice| choice.most.iter()).collect()
    }

    /// This shard's `number`th batch.
    pub fn batch(&self, number: u64) -> Batch {
        let Some(number) = number.checked_sub(self.leading_batches()).filter(|_| !self.round.is_empty()) else {
            let probes = self.checklist.chunks(BATCH).nth(number as usize).unwrap_or_default();
            return Batch {
                generator: Generator::Checklist,
                cases: probes.iter().map(|probe| probe.case.clone()).collect(),
            };
        };
        let (rounds, place) = (number / self.round.len() as u64, number % self.round.len() as u64);
        let (generator, earlier) = self.round[place as usize];
        // Among this generator's batches in all shards.
        let serial = (rounds * generator.weight() as u64 + earlier) * self.shard.count + self.shard.index;
        if let (Generator::Sweep, Some(sweep)) = (generator, &self.sweep) {
            return Batch {
                generator,
                cases: (0..BATCH as u64).map(|nth| sweep.case(serial * BATCH as u64 + nth)).collect(),
            };
        }
        Batch { generator, cases: self.random_cases(generator, serial, &self.choices, BATCH) }
    }

    /// Makes this shard's `number`th batch of `count` cases from a generator that is not in the mix, on any thread.
    pub fn side_batch(
        &self,
        generator: Generator,
        number: u64,
        choice: FeatureChoice,
        count: usize,
    ) -> impl FnOnce() -> Vec<Case> + use<> {
        let (checklist, round, inputs) = Default::default();
        let plan =
            Plan { checklist, round, inputs, choices: vec![choice], sweep: None, hosts: self.hosts.clone(), ..*self };
        move || plan.random_cases(generator, number * plan.shard.count + plan.shard.index, &plan.choices, count)
    }

    fn random_cases(&self, generator: Generator, serial: u64, choices: &[FeatureChoice], count: usize) -> Vec<Case> {
        let seeds = self.inputs.get(&generator.format()).map_or(&[][..], Vec::as_slice);
        let key = [&self.seed.to_le_bytes()[..], &serial.to_le_bytes(), generator.name().as_bytes()].concat();
        let mut rng = fastrand::Rng::with_seed(stable_hash(&key));
        let (mut cases, mut input, mut barren) = (Vec::with_capacity(2 * BATCH), vec![0; generator.input_length()], 0);
        if generator == Generator::Large {
            rng.fill(&mut input);
            let (choose, most) = (&mut Choices::take_from(&mut Unstructured::new(&input)), choices[0].most);
            large::scheduled(choose, serial, most, &mut cases);
        }
        while cases.len() < count && barren < BARREN_INPUTS {
            let (before, choice) = (cases.len(), choices[rng.u32(..choices.len() as u32) as usize]);
            rng.fill(&mut input);
            generator.generate(&mut Unstructured::new(&input), choice, seeds, &mut cases);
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

    /// How far the sweep got with this many of its cases: the complete length, and the share of the next.
    pub fn sweep_reach(&self, cases: u64) -> Option<(Option<usize>, f64)> {
        let (batches, more) = (cases / BATCH as u64, cases % BATCH as u64);
        Some(self.sweep.as_ref()?.reach((batches * self.shard.count + self.shard.index) * BATCH as u64 + more))
    }
}

fn round_of(mix: &[Generator]) -> Vec<(Generator, u64)> {
    let mut round: Vec<_> =
        mix.iter().flat_map(|&generator| (0..generator.weight() as u64).map(move |nth| (generator, nth))).collect();
    // Spreads each generator's batches over the round, with its first one early so that a short run has them all.
    round.sort_by_key(|&(generator, nth)| (nth << 16) / generator.weight() as u64);
    round
}

/// A shard's part of the checklist of each distinct set of features. The sets take turns.
fn checklist_for(choices: &[FeatureChoice], shard: Shard) -> Vec<Probe> {
    let mut seen = HashSet::new();
    let sets = choices.iter().map(|choice| choice.most).filter(|&features| seen.insert(features));
    let part =
        |features| checklist::probes(features).into_iter().skip(shard.index as usize).step_by(shard.count as usize);
    let mut probes: Vec<_> = sets.flat_map(|features| part(features).enumerate()).collect();
    probes.sort_by_key(|&(turn, _)| turn);
    probes.into_iter().map(|(_, probe)| probe).collect()
}
