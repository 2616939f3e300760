use std::cell::Cell;

use super::*;
use crate::edit::{self, Bodies, Kind, Node};
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::oracle::InHouse;
use crate::wasm::Features;
use crate::wasm::types::Space;

fn cases(generator: Generator, batches: u64) -> Vec<Case> {
    cases_under(Features::ALL, generator, batches)
}

fn cases_under(most: Features, generator: Generator, batches: u64) -> Vec<Case> {
    let choice = FeatureChoice { most, varies: false };
    let plan = Plan::new(&[generator], choice, Vec::new(), 1, Shard::WHOLE).unwrap();
    (0..batches).flat_map(|number| plan.batch(number).cases).collect()
}

#[test]
fn any_refusal_shrinks_and_keeps_its_rule() {
    let mut in_house = InHouse::default();
    let mut sizes = Vec::new();
    for case in [cases(Generator::Mutate, 12), cases(Generator::DeadCode, 3)].concat() {
        let Some(rule) = in_house.validate(Input::of(&case)).rule() else { continue };
        let reduced = reduce(&case, &mut |input| in_house.validate(input).rule() == Some(rule), &|| false);
        assert_eq!(in_house.validate(Input::of(&reduced)).rule(), Some(rule));
        sizes.push(reduced.bytes.len());
    }
    sizes.sort();
    assert!(sizes.len() > 400 && sizes[sizes.len() / 2] <= 30 && sizes[sizes.len() - 1] <= 70, "{sizes:?}");
}

#[test]
fn a_module_of_the_drafts_shrinks_and_keeps_only_the_draft_that_matters() {
    let (mut in_house, mut sizes) = (InHouse::default(), Vec::new());
    let all = [Generator::Mutate, Generator::DeadCode].map(|generator| cases_under(Features::KNOWN, generator, 12));
    for case in all.concat() {
        let validation = in_house.validate(Input::of(&case));
        let Some(rule) = validation.wasm_error().map(|error| error.broken_rule()).filter(|rule| rule.is_of_draft())
        else {
            continue;
        };
        let reduced = reduce(&case, &mut |input| in_house.validate(input).rule() == Some(rule.name()), &|| false);
        sizes.push((reduced.bytes.len(), Input::of(&reduced).features().drafts().count()));
    }
    // A few faults lie where two drafts meet, as a descriptor on a continuation type does.
    let with_one = sizes.iter().filter(|&&(_, drafts)| drafts == 1).count();
    assert!(with_one > 20 && with_one * 10 >= sizes.len() * 9 && sizes.iter().all(|size| size.0 <= 50), "{sizes:?}");
}

#[test]
fn groups_descriptors_and_orderings_go_where_they_do_not_matter() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = edit::parse(input.bytes, Bodies::Parsed);
        let has = |name| wasm::significant_instructions(&module).any(|op| op.name == name);
        has("i32.atomic.load") && has("struct.get") && in_house.validate(input).validity() == Some(true)
    };
    let text = r#"(module (rec (type (descriptor 1) (struct (field i32))) (type (describes 0) (struct)))
        (import "m" (item "a" (memory 1)) (item "b" (func)))
        (func (param (ref (exact 0))) local.get 0 struct.get 0 0 i32.atomic.load acqrel drop))"#;
    let reduced = reduce(&Case::wasm(wat::parse_str(text).unwrap(), Features::KNOWN), &mut keeps, &|| false);
    assert!(!Input::of(&reduced).features().has_drafts(), "{reduced:02x?}");
}

#[test]
fn a_valid_module_shrinks_to_what_is_asked_of_it_and_the_features_that_needs() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = edit::parse(input.bytes, Bodies::Parsed);
        wasm::significant_instructions(&module).any(|op| op.name == "array.len")
            && in_house.validate(input).validity() == Some(true)
    };
    let inputs: Vec<Case> =
        cases(Generator::Tree, 3).into_iter().filter(|case| keeps(Input::of(case))).take(8).collect();
    let module = wat::parse_str("(module (func unreachable array.len unreachable))").unwrap();
    let expected = Case::wasm(module, "wasm1,bulk-memory,reference-types,function-references,gc".parse().unwrap());
    assert_eq!(inputs.iter().map(|case| reduce(case, &mut keeps, &|| false)).collect::<Vec<_>>(), vec![expected; 8]);
}

#[test]
fn code_that_is_needed_from_several_functions_ends_in_one() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = edit::parse(input.bytes, Bodies::Parsed);
        let has = |name| wasm::significant_instructions(&module).any(|op| op.name == name);
        ["f32.neg", "f32.abs", "f32.ceil"].into_iter().all(has) && in_house.validate(input).validity() == Some(true)
    };
    let bodies = ["neg", "abs", "ceil"].map(|name| format!("(func (result f32) f32.const 1 f32.{name})"));
    let module = wat::parse_str(format!("(module {})", bodies.concat())).unwrap();
    let reduced = reduce(&Case::wasm(module, Features::ALL), &mut keeps, &|| false);
    assert_eq!(
        reduced.bytes,
        wat::parse_str("(module (func unreachable f32.neg f32.abs f32.ceil unreachable))").unwrap()
    );
}

#[test]
fn a_block_that_is_needed_becomes_a_plain_one() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = edit::parse(input.bytes, Bodies::Parsed);
        let has_deep_branch = |node: &Node| node.op().is_some_and(|op| op.name == "br") && node.children[0].value == 1;
        module.descendants().any(has_deep_branch) && in_house.validate(input).validity() == Some(true)
    };
    let module = |code: &str| wat::parse_str(format!("(module (func {code}))")).unwrap();
    for code in ["try catch_all br 1 end", "i32.const 0 if else br 1 end", "try br 1 delegate 0", "loop br 1 end"] {
        let reduced = reduce(&Case::wasm(module(code), Features::ALL), &mut keeps, &|| false);
        assert_eq!(reduced.bytes, module("block br 1 end"), "{code}");
    }
}

#[test]
fn when_stopped_it_has_its_best_so_far() {
    let case = cases(Generator::Smith, 1).remove(0);
    let (mut in_house, mut best, kept) = (InHouse::default(), Vec::new(), Cell::new(0));
    let mut keeps = |input: Input<'_>| {
        let is_kept = input.bytes.len() > case.bytes.len() / 4 && in_house.validate(input).validity() == Some(true);
        if is_kept {
            best = input.bytes.to_vec();
            kept.set(kept.get() + 1);
        }
        is_kept
    };
    let reduced = reduce(&case, &mut keeps, &|| kept.get() == 2);
    assert_eq!((kept.get(), reduced.bytes), (2, best));
}

fn wasm(text: &str) -> Case {
    Case::wasm(wat::parse_str(text).unwrap(), Features::ALL)
}

fn count(bytes: &[u8], wanted: impl Fn(&Node) -> bool) -> usize {
    let mut count = 0;
    edit::scan(bytes, edit::Scope::All, &|| false, &mut |item, _| count += usize::from(wanted(item)));
    count
}

fn is(node: &Node, name: &str) -> bool {
    node.op().is_some_and(|op| op.name == name)
}

/// Reduces for an engine that is asked only about modules with our verdict on `case`. Also returns how many those were.
fn reduce_for(case: &Case, engine: impl Fn(&[u8]) -> bool) -> (Case, usize) {
    let mut in_house = InHouse::default();
    let mut verdict = |input: Input<'_>| {
        in_house.validate(input).wasm_error().map(|error| (error.rule(), error.op(), error.in_dead_code()))
    };
    let (original, mut asked) = (verdict(Input::of(case)), 0);
    assert!(engine(&case.bytes));
    let mut keeps = |input: Input<'_>| {
        let has_verdict = verdict(input) == original;
        asked += usize::from(has_verdict);
        has_verdict && engine(input.bytes)
    };
    (reduce(case, &mut keeps, &|| false), asked)
}

#[test]
fn an_engine_that_misses_a_rule_is_asked_about_the_module_and_about_its_features() {
    let refused = |case: &Case| InHouse::verdict_on(case).validity() == Some(false);
    let asked = cases(Generator::DeadCode, 1).into_iter().filter(refused).map(|case| reduce_for(&case, |_| true).1);
    let asked = Vec::from_iter(asked);
    assert!(asked.len() > 20 && asked.iter().all(|&count| count <= 3), "{asked:?}");
}

/// Classes as a compiler to Wasm GC writes them: one recursive group, in which each class has a supertype, a table of
/// methods that take it, and fields of other classes.
fn classes(count: usize, last_statement: &str) -> Case {
    let (mut types, mut users) = (String::new(), String::new());
    for n in 0..count {
        let [class, table] = ["c", "t"].map(|kind| if n == 0 { String::new() } else { format!("${kind}{}", n / 2) });
        let depth = (n + 1).next_power_of_two().ilog2() as usize;
        let fields: String = (0..=depth).map(|nth| format!("(field (mut (ref null $c{})))", count - 1 - nth)).collect();
        types += &format!(
            "(type $t{n} (sub {table} (struct (field (ref $m)))))
             (type $c{n} (sub {class} (struct (field (ref $t{n})) {fields})))"
        );
        users += &format!(
            "(global $g{n} (ref $t{n}) (struct.new $t{n} (ref.func $f{n})))
             (func $f{n} (type $m) (drop (global.get $g{n})) (call $f{} (local.get 0)))",
            (n + 1) % count
        );
    }
    let last = count - 1;
    wasm(&format!(
        "(module (rec {types} (type $m (func (param (ref $c0))))) {users}
           (func (param (ref $c{last})) (call $f0 (local.get 0)) {}))",
        last_statement.replace("CLASS", &format!("$c{}", last / 2))
    ))
}

#[test]
fn types_and_their_users_do_not_hold_each_other_up() {
    for (statement, is_valid) in [
        ("(struct.set CLASS 3 (local.get 0) (ref.null none))", true),
        ("(struct.set CLASS 3 (local.get 0) (f32.const 0))", false),
        ("(struct.set CLASS 0 (local.get 0) (global.get $g0))", false),
    ] {
        let case = classes(500, statement);
        assert_eq!(InHouse::verdict_on(&case).validity(), Some(is_valid));
        let (reduced, asked) = reduce_for(&case, |bytes| count(bytes, |item| is(item, "struct.set")) > 0);
        assert!(reduced.bytes.len() <= 45 && asked <= 80, "{statement}: {} bytes, {asked} tests", reduced.bytes.len());
    }
}

#[test]
fn removing_any_types_leaves_a_valid_module() {
    let case = classes(40, "(struct.set CLASS 3 (local.get 0) (ref.null none))");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let doomed: Vec<bool> = (0..80).map(|_| random.bool()).chain([false, false]).collect();
        let removal = edit::Removal::of(&case.bytes, &|| false, |space, at| space == Space::Type && doomed[at]);
        let bytes = removal.unwrap().apply().unwrap();
        assert_eq!(count(&bytes, |item| item.defines(Space::Type)), doomed.iter().filter(|&&doomed| !doomed).count());
        let mut validator = crate::wasm::Validator::new(Features::ALL);
        assert_eq!(validator.validate(&bytes).err().map(|error| error.to_string()), None);
    }
}

#[test]
fn a_size_shrinks_to_its_threshold_in_a_logarithmic_number_of_tests() {
    type Row = (&'static str, fn(usize) -> String, fn(&[u8]) -> usize);
    fn largest(bytes: &[u8], kind: Kind) -> usize {
        let module = edit::parse(bytes, Bodies::Parsed);
        module.descendants().filter(|node| node.kind == kind).map(|node| node.value as usize).max().unwrap_or(0)
    }
    fn each(n: usize, item: impl Fn(usize) -> String) -> String {
        (0..n).map(item).collect()
    }
    let rows: [Row; 10] = [
        (
            "data segments",
            |n| each(n, |nth| format!("(data \"{}\")", nth % 13)),
            |bytes| count(bytes, |item| item.defines(Space::Data)),
        ),
        (
            "types",
            |n| {
                each(n, |nth| {
                    format!("(type (func (param {})))", ["i32 ", "f64 ", "funcref "][nth % 3].repeat(nth % 7))
                })
            },
            |bytes| count(bytes, |item| item.defines(Space::Type)),
        ),
        (
            "exports",
            |n| format!("(func) {}", each(n, |nth| format!("(export \"e{nth}\" (func 0))"))),
            |bytes| count(bytes, |item| item.kind == Kind::Group(edit::Part::Export)),
        ),
        (
            "function index",
            |n| format!("{} (func call {n})", each(n + 9, |nth| format!("(func i32.const {nth} drop)"))),
            |bytes| largest(bytes, Kind::Index(Space::Function)),
        ),
        (
            "local index",
            |n| format!("(func (local {} i64) local.get {n} i64.eqz drop)", "f32 ".repeat(n)),
            |bytes| largest(bytes, Kind::Index(Space::Local)),
        ),
        (
            "depth",
            |n| format!("(func {} br {n} {})", "block ".repeat(n), "end ".repeat(n)),
            |bytes| largest(bytes, Kind::Index(Space::Label)),
        ),
        (
            "branch targets",
            |n| format!("(func block i32.const 0 br_table {} 0 end)", each(n, |nth| format!("{} ", nth % 2))),
            |bytes| count(bytes, |item| item.kind == Kind::Index(Space::Label)),
        ),
        (
            "body size",
            |n| format!("(func {})", each(n / 3, |nth| format!("i32.const {nth} i32.clz drop "))),
            |bytes| crate::wasm::module::bodies(bytes, Features::ALL).map(|body| body.remaining()).sum(),
        ),
        (
            "data length",
            |n| format!("(data \"{}\")", each(n, |nth| (nth % 10).to_string())),
            |bytes| {
                let module = edit::parse(bytes, Bodies::Raw);
                let data = module.descendants().filter(|node| node.kind == Kind::Sized(edit::Region::Data));
                data.flat_map(|data| &data.children).map(|raw| raw.encode().len()).sum()
            },
        ),
        ("pages", |n| format!("(memory {n})"), |bytes| largest(bytes, Kind::Unsigned(edit::Number::Size))),
    ];
    let mut failures = Vec::new();
    for (name, build, measure) in rows {
        let largest = if matches!(name, "data segments" | "data length" | "pages") { 50_001 } else { 2_049 };
        for threshold in [64usize, 128, 1024, largest] {
            let case = wasm(&format!("(module {})", build(threshold + threshold / 4 + 7)));
            let (reduced, asked) = reduce_for(&case, |bytes| measure(bytes) >= threshold);
            if measure(&reduced.bytes) != threshold || asked > 25 * threshold.ilog2() as usize {
                failures.push((name, threshold, measure(&reduced.bytes), asked));
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_refused_module_keeps_the_features_that_it_uses_before_and_after_its_fault() {
    let features_left = |case: &Case| {
        let reduced = reduce(case, &mut |input| input.bytes == case.bytes, &|| false);
        let Dialect::Wasm(features) = reduced.dialect else { unreachable!() };
        features.to_string()
    };
    for (rest, expected) in [
        ("(func)", "wasm1"),
        ("(func i32.const 0 i32.extend8_s drop)", "wasm1,sign-extension"),
        ("(func (local v128))", "wasm1,simd"),
        ("(func return_call 0)", "wasm1,tail-call"),
        ("(data \"passive\")", "wasm1,bulk-memory"),
        ("(func (local (ref func)))", "wasm1,bulk-memory,reference-types,function-references"),
    ] {
        let mut case = wasm(&format!("(module (func i32.eqz) {rest})"));
        assert_eq!(features_left(&case), expected, "invalid before {rest}");
        // A custom section without a name.
        case.bytes.splice(8..8, [0, 0]);
        assert_eq!(features_left(&case), expected, "malformed before {rest}");
    }
}

#[test]
fn the_features_that_a_valid_module_uses_are_enough_for_its_bytes() {
    let mut validator = crate::wasm::Validator::default();
    for case in [cases(Generator::Smith, 2), cases(Generator::Tree, 2), cases(Generator::Mutate, 4)].concat() {
        let Ok(needed) = crate::wasm::needed_features(&case.bytes) else { continue };
        let used = edit::used_features(&case.bytes, &|| false).unwrap();
        let with_prerequisites = (0..4).fold(used, |all, _| {
            all.iter()
                .flat_map(|feature| feature.prerequisites().with(feature).iter())
                .chain(Features::WASM1.iter())
                .collect()
        });
        validator.set_features(with_prerequisites);
        // Some features only relax a typing rule, and no byte shows that.
        let is_enough = validator.validate(&case.bytes).err().is_none_or(|error| {
            error.op().is_some_and(|op| op.name == "br_table") || error.missing_feature().is_none()
        });
        assert!(is_enough, "{used} against {needed}: {:?}", validator.validate(&case.bytes).err());
    }
}

#[test]
fn a_large_module_is_read_in_pieces_between_which_it_can_stop() {
    let case = classes(2000, "");
    let copy = edit::rewrite(&case.bytes, edit::Scope::All, &|| false, &mut |_, _| true);
    assert_eq!(copy.as_ref(), Some(&case.bytes));
    let (seen, mut most_nodes) = (Cell::new(0), 0);
    edit::scan(&case.bytes, edit::Scope::All, &|| false, &mut |item, _| {
        most_nodes = most_nodes.max(item.count(&|_| true))
    });
    let stopped = edit::scan(&case.bytes, edit::Scope::All, &|| seen.get() > 0, &mut |_, _| seen.set(seen.get() + 1));
    assert!(case.bytes.len() > 150_000 && most_nodes < 10_000 && stopped.is_none() && seen.get() < 5_000);
    for case in cases(Generator::Mutate, 8) {
        assert_eq!(edit::rewrite(&case.bytes, edit::Scope::All, &|| false, &mut |_, _| true), Some(case.bytes));
    }
}

#[test]
fn a_module_too_large_for_a_tree_shrinks_wherever_its_bulk_is() {
    let header = &crate::wasm::module::HEADER[..];
    let bulky = [
        wasm(&format!("(module (func {} i32.eqz))", "i64.const 0x7fffffffffffffff drop ".repeat(23_000))).bytes,
        wasm(&format!("(module (data (i32.const 0) \"{}\"))", "x".repeat(300_000))).bytes,
        [header, &[0xff; 300_000]].concat(),
        vec![b'x'; 300_000],
    ];
    for bytes in bulky {
        assert!(bytes.len() > super::wasm::LARGEST_TREE);
        let (reduced, asked) = reduce_for(&Case::wasm(bytes, Features::ALL), |_| true);
        assert!(reduced.bytes.len() < 30 && asked < 40, "{} bytes, {asked} tests", reduced.bytes.len());
    }
}

#[test]
fn a_large_module_gives_small_valid_excerpts() {
    let pieces = excerpts(&classes(2000, "").bytes);
    assert!(pieces.len() > 20);
    for piece in pieces {
        assert!(piece.len() < 200 && count(&piece, |item| is(item, "call")) == 1);
        assert!(crate::wasm::Validator::new(Features::ALL).validate(&piece).is_ok());
    }
}
