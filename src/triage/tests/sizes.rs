//! Faults of size and of encoding.

use super::*;
use crate::edit::size::{Dimension, Sizes};
use crate::wasm::types::Space;

fn refuse_if(condition: bool) -> Option<Verdict> {
    condition.then(|| Verdict::Reject("no".to_owned()))
}

fn reaches(seen: &Seen<'_>, dimension: Dimension, size: u64) -> bool {
    Sizes::of(seen.bytes).get(dimension) >= size
}

/// Random large modules, none of which takes long.
fn small_ones() -> impl Iterator<Item = Case> {
    let choice = FeatureChoice { most: FEATURES, varies: false };
    let (mut rng, mut cases) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..100 {
        let input: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(4096).collect();
        Generator::Large.generate(&input, choice, &[], &mut cases);
    }
    cases.into_iter()
}

fn plain(sizes: &[(Dimension, u64)]) -> impl Iterator<Item = Case> {
    sizes.iter().map(|&(dimension, size)| Case::wasm(dimension.plain(size).unwrap(), FEATURES))
}

#[test]
fn a_limit_is_one_case_at_its_threshold_and_stays_known() {
    const LIMITS: Fault =
        |seen| refuse_if(reaches(seen, Dimension::Nesting, 1025) || reaches(seen, Dimension::DataSegments, 5001));
    let cases = || plain(&[(Dimension::Nesting, 9000), (Dimension::DataIndex, 9000), (Dimension::LabelIndex, 2000)]);
    let found = findings(engine(&[LIMITS]), Vec::new(), cases());
    assert_eq!(causes(&found), ["reject/size:data-segments>=5001", "reject/size:nesting>=1025"]);
    assert_eq!(found[0].summary, "faulty refuses a valid module that reaches 1025 nested blocks.");
    assert!(findings(engine(&[LIMITS]), stored(&found), cases()).is_empty());
}

#[test]
fn one_above_a_shared_limit_only_a_crash_is_a_finding() {
    const DIES: Fault = |seen| reaches(seen, Dimension::Params, 1001).then(|| Verdict::Crash("signal: 11".to_owned()));
    let cases = || plain(&[(Dimension::Params, 1001), (Dimension::Params, 2000)]);
    assert!(findings(engine(&[]), Vec::new(), cases()).is_empty());
    assert_eq!(causes(&findings(engine(&[DIES]), Vec::new(), cases())), ["crash/size:params>=1001"]);
}

#[test]
fn a_case_with_a_huge_array_new_fixed_asserts_whether_it_has_the_operands() {
    for (code, class) in [("", "invalid"), ("unreachable", "valid")] {
        let text = format!("(type (array i32)) (func {code} array.new_fixed 0 4000000000 drop)");
        let case = Case::wasm(wat::parse_str(text).unwrap(), Features::WASM3);
        assert_eq!(crate::oracle::InHouse::verdict_on(&case).for_case(Input::of(&case)).class(), class);
    }
}

#[test]
fn a_table_may_be_refused_only_past_the_limit_of_the_javascript_api() {
    const AT: Fault = |seen| refuse_if(reaches(seen, Dimension::MinElements, 10_000_000));
    const PAST: Fault = |seen| refuse_if(reaches(seen, Dimension::MinElements, 10_000_001));
    let cases = || plain(&[(Dimension::MinElements, 1 << 30), (Dimension::MinElements, 10_000_000)]);
    assert_eq!(causes(&findings(engine(&[AT]), Vec::new(), cases())), ["reject/size:table-minimum>=10000000"]);
    assert!(findings(engine(&[PAST]), Vec::new(), cases()).is_empty());
}

#[test]
fn a_size_that_others_bring_with_them_is_one_case() {
    const BODY: Fault = |seen| refuse_if(reaches(seen, Dimension::BodySize, 200));
    const MODULE: Fault = |seen| refuse_if(seen.bytes.len() >= 700);
    assert_eq!(causes(&findings(engine(&[BODY]), Vec::new(), small_ones())), ["reject/size:body-size>=200"]);
    assert_eq!(causes(&findings(engine(&[MODULE]), Vec::new(), small_ones())), ["reject/size:module-size>=700"]);
}

#[test]
fn an_index_that_one_instruction_misreads_is_found_in_a_large_module() {
    const SET: Fault = |seen| {
        let is_it = |node: &Node| node.op().is_some_and(|op| op.name == "global.set") && node.children[0].value >= 2000;
        refuse_if(has(seen, is_it))
    };
    let text = "(global (mut i32) i32.const 0) (func global.get 0 global.set 0) (func global.get 0 drop)";
    let module = Dimension::GlobalIndex.grow(edit::size::parse_text(text), 3000, &mut |_| 0).unwrap();
    let found = findings(engine(&[SET]), Vec::new(), [Case::wasm(module, FEATURES)].into_iter());
    assert_eq!(
        found[0].summary,
        "faulty refuses a valid module in which a global index reaches 2000, with global.set."
    );
}

#[test]
fn two_kinds_of_index_with_one_threshold_share_a_case_only_if_every_use_fails() {
    const TWO_USES: Fault = |seen| {
        let is_it = |node: &Node| node.op().is_some_and(|op| ["global.set", "local.tee"].contains(&op.name));
        refuse_if(has(seen, |node| is_it(node) && node.children[0].value >= 128))
    };
    const ANY_USE: Fault =
        |seen| refuse_if(reaches(seen, Dimension::GlobalIndex, 128) || reaches(seen, Dimension::LocalIndex, 128));
    let cases = || {
        let text = "(global (mut i32) i32.const 0) (func (local i32) i32.const 0 local.tee 0 global.set 0)";
        let grown = |dimension: Dimension| dimension.grow(edit::size::parse_text(text), 200, &mut |_| 0).unwrap();
        [Dimension::GlobalIndex, Dimension::LocalIndex].map(|it| Case::wasm(grown(it), FEATURES)).into_iter()
    };
    assert_eq!(
        causes(&findings(engine(&[TWO_USES]), Vec::new(), cases())),
        ["reject/size:global-index>=128", "reject/size:local-index>=128"]
    );
    assert_eq!(findings(engine(&[ANY_USE]), Vec::new(), cases()).len(), 1);
}

#[test]
fn padding_and_emptiness_that_a_refused_section_has_by_chance_make_no_further_case() {
    const CUSTOM_AND_CODE: Fault = |seen| {
        let has_section = |id| has(seen, |node| node.kind == Kind::Sized(edit::Region::Section(id)));
        refuse_if(has_section(0) && has_section(10))
    };
    let (header, function, code) =
        (&b"\0asm\x01\0\0\0"[..], b"\x01\x04\x01\x60\0\0\x03\x02\x01\0", b"\x0a\x04\x01\x02\0\x0b");
    let modules = [
        [header, b"\0\x01\0\x0a\x01\0"].concat(),
        [header, function, b"\0\x81\0\0", code].concat(),
        [header, function, b"\0\x01\0", code].concat(),
    ];
    let cases = modules.into_iter().map(|module| Case::wasm(module, FEATURES));
    assert_eq!(findings(engine(&[CUSTOM_AND_CODE]), Vec::new(), cases).len(), 1);
}

#[test]
fn lost_bits_of_an_index_are_one_case_from_both_sides() {
    const TRUNCATES: Fault = |seen| {
        misread(seen, |node| {
            node.value &= if node.kind == Kind::Index(Space::Local) && node.value < 1 << 32 { 0xff } else { -1 }
        })
    };
    let cases = cases(&[Generator::Checklist], 0, 0).chain(small_ones());
    let found = findings(engine(&[TRUNCATES]), Vec::new(), cases);
    assert_eq!(causes(&found), ["accept/live/unknown-local"]);
}

#[test]
fn a_check_that_ends_at_a_size_is_blamed_on_that() {
    const FORGETS: Fault =
        |seen| accept_if(seen.error?.rule() == "uninitialized-local" && reaches(seen, Dimension::LocalIndex, 64));
    let seed = edit::size::parse_text("(func (local (ref any)) local.get 0 drop)");
    let case = Case::wasm(Dimension::LocalIndex.grow(seed, 256, &mut |_| 0).unwrap(), FEATURES);
    assert_eq!(causes(&findings(engine(&[FORGETS]), Vec::new(), [case].into_iter())), ["accept/size:local-index>=64"]);
}

#[test]
fn encodings_that_are_refused_with_one_message_are_told_apart() {
    const PICKY: Fault = |seen| {
        let is_refused = |node: &Node| {
            let is_long =
                node.padding == 4 && matches!(node.kind, Kind::Index(Space::Global) | Kind::Sized(edit::Region::Body));
            let oddities = ["custom:name", "custom:producers", "empty:run-of-locals"];
            is_long || constructs::encodings(node).iter().any(|name| oddities.contains(&&**name))
        };
        refuse_if(has(seen, is_refused))
    };
    assert_eq!(
        causes(&findings(engine(&[PICKY]), Vec::new(), cases(&[Generator::Laws], 0, 40))),
        ["custom:name", "custom:producers", "empty:run-of-locals", "long:body-size", "long:global-index"]
            .map(|cause| format!("reject/encoding/{cause}"))
    );
}
