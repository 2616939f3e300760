//! Timed runs, on a clock that the engine moves on with each module.

use super::*;
use crate::generate::{BATCH, Generator, Plan, Shard};
use crate::oracle::{Input, Oracle, Verdict};
use crate::wasm::Validator;

const FEATURES: Features = Features::WASM1;
const PER_MODULE: Duration = Duration::from_millis(1);

struct Ticking(Arc<Mutex<Duration>>);

impl Oracle for Ticking {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        *lock(&self.0) += PER_MODULE;
        Validator::new(FEATURES).validate(input.bytes).map(drop).map_err(|error| error.rule()).into()
    }
}

fn run_for(time: Duration, grace: Duration) -> (Summary, Result<()>) {
    let (now, folder) = (Arc::new(Mutex::new(Duration::ZERO)), tempfile::tempdir().unwrap());
    let clock = Clock::Manual(Arc::clone(&now));
    let engine = Engine::new("mine", "1", FEATURES, move || Ticking(Arc::clone(&now)));
    let (generators, choice) = ([Generator::Checklist, Generator::DeadCode], feature_choice(&engine, None));
    let plan = Plan::new(&generators, choice, Vec::new(), 1, Shard::WHOLE).unwrap();
    let campaign = Campaign {
        grace,
        loops: vec![FuzzLoop::new(vec![engine], plan)],
        given: Vec::new(),
        registry: None,
        known: Vec::new(),
        store: Store::open(folder.path()).unwrap(),
        jobs: 1,
        clock,
        time: Some(time),
        interrupt: Interrupt::default(),
    };
    campaign.run(&mut |_| {})
}

#[test]
fn a_run_stops_generating_when_its_time_is_up() {
    let (summary, outcome) = run_for(PER_MODULE * 10_000, GRACE);
    outcome.unwrap();
    assert!((10_000..=10_000 + BATCH as u64).contains(&summary.cases), "{}", summary.cases);
}

#[test]
fn a_run_that_ends_within_the_checklist_fails() {
    let error = run_for(PER_MODULE * 100, GRACE).1.unwrap_err().to_string();
    assert!(error.contains("of the checklist's"), "{error}");
}

#[test]
fn a_long_grace_lets_the_checklist_finish_and_nothing_else_begin() {
    let (summary, outcome) = run_for(PER_MODULE * 100, Duration::from_secs(3600));
    outcome.unwrap();
    assert_eq!(summary.cases, summary.oracles["mine"].probes);
}
