//! Subtyping, implemented independently of the validator, and probes for each pair of types and each place where one
//! type must match another.

use super::drafts::Drafts;
use super::sections::Declarations;
use crate::wasm::ops::op;
use crate::wasm::rule::Rule::{self, *};
use crate::wasm::types::{Heap, ValType};

/// The top and the bottom of each hierarchy.
const HIERARCHIES: [(Heap, Heap); 5] = [
    (Heap::FUNC, Heap::NOFUNC),
    (Heap::EXTERN, Heap::NOEXTERN),
    (Heap::ANY, Heap::NONE),
    (Heap::EXN, Heap::NOEXN),
    (Heap::CONT, Heap::NOCONT),
];

impl Declarations {
    /// Returns `heap` and its supertypes, nearest first. A bottom type is followed directly by the top of its
    /// hierarchy.
    fn ancestors(&self, heap: Heap) -> impl Iterator<Item = Heap> {
        std::iter::successors(Some(heap), |&heap| match heap {
            Heap::I31 | Heap::STRUCT | Heap::ARRAY => Some(Heap::EQ),
            Heap::EQ => Some(Heap::ANY),
            _ => match heap.index() {
                Some(_) if heap.is_exact() => Some(heap.exact_if(false)),
                Some(index) => Some(self.parents[index as usize]),
                None => HIERARCHIES.iter().find(|&&(_, bottom)| bottom == heap).map(|&(top, _)| top),
            },
        })
    }

    fn top(&self, heap: Heap) -> Heap {
        self.ancestors(heap).last().unwrap_or(heap)
    }

    fn heaps(&self) -> impl Iterator<Item = Heap> + Clone + use<> {
        Heap::abstract_ones().chain((0..self.parents.len() as u32).map(Heap::concrete))
    }

    pub(super) fn matches(&self, sub: ValType, sup: ValType) -> bool {
        let (Some(lower), Some(upper)) = (sub.heap(), sup.heap()) else { return sub == sup };
        let is_below =
            self.ancestors(lower).any(|heap| heap == upper) || HIERARCHIES.contains(&(self.top(upper), lower));
        is_below && (sup.is_nullable() || !sub.is_nullable())
    }

    /// Returns the types most easily confused with `ty`, including subtypes and supertypes. The first needs no feature
    /// that `ty` does not.
    pub(super) fn near(&self, ty: ValType) -> Vec<ValType> {
        let Some(heap) = ty.heap() else {
            return match ty {
                ValType::I32 => vec![ValType::I64, ValType::F32, ValType::F64],
                ValType::I64 => vec![ValType::I32, ValType::F64, ValType::F32],
                ValType::F32 => vec![ValType::F64, ValType::I32, ValType::I64],
                ValType::F64 => vec![ValType::F32, ValType::I64, ValType::I32],
                _ => vec![ValType::I32, ValType::F64],
            };
        };
        let (top, parent) = (self.top(heap), self.ancestors(heap).nth(1));
        let foreign = if top == Heap::EXTERN { Heap::FUNC } else { Heap::EXTERN };
        let is_near = |&other: &Heap| {
            let above = self.ancestors(other).nth(1);
            let is_sibling = above == parent && parent.is_some();
            other != heap
                && (Some(other) == parent || above == Some(heap) || is_sibling || HIERARCHIES.contains(&(top, other)))
        };
        let kin = self.heaps().filter(is_near).map(|heap| heap.reference(ty.is_nullable()));
        let nearest = [foreign.reference(ty.is_nullable()), ty.with_null(!ty.is_nullable())];
        nearest.into_iter().chain(kin).chain([ValType::I32]).collect()
    }
}

pub(super) fn add(drafts: &mut Drafts) {
    every_pair(drafts);
    every_place(drafts);
    non_null_operands(drafts);
    equivalence(drafts);
}

/// For every pair of types, adds a function that takes the one and returns it as the other.
fn every_pair(drafts: &mut Drafts) {
    let none = Declarations::of_text("");
    let some = Declarations::of_text("(type (sub (struct))) (type (sub 0 (struct))) (type (array i8)) (type (func))");
    let numbers = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128];
    let types = numbers.into_iter().chain(some.heaps().map(Heap::nullable));
    drafts.begin(Some(op!("end")));
    for (sub, sup) in types.clone().flat_map(|sub| types.clone().map(move |sup| (sub, sup))) {
        let is_concrete = [sub, sup].iter().any(|ty| ty.heap().and_then(Heap::index).is_some());
        let mut add = |sub, sup, dead| {
            let body: &[u8] = if dead { &[0, 0x00, 0x20, 0, 0x0b] } else { &[0, 0x20, 0, 0x0b] };
            let bytes = if is_concrete { &some } else { &none }.with_function(&[sub], &[sup], body);
            drafts.dead = dead;
            drafts.add(TypeMismatch, some.matches(sub, sup), bytes);
        };
        add(sub, sup, false);
        if some.matches(sub, sup) || some.matches(sup, sub) {
            add(sub, sup, true);
            add(sub.with_null(false), sup.with_null(false), false);
        }
        if some.matches(sub, sup) {
            add(sub.with_null(false), sup, false);
            add(sub, sup.with_null(false), false);
        }
    }
}

/// The places, other than operands, where a type `<` must match a type `>`.
#[rustfmt::skip]
const PLACES: &[(Rule, &str, &str)] = &[
    (ElementType, "", "(table 0 >) (elem (i32.const 0) <)"),
    (ElementType, "table.init", "(table 0 >) (elem <) (func ~ (table.init 0 0 ZEROS))"),
    (ElementType, "table.copy", "(table 0 >) (table 0 <) (func ~ (table.copy 0 1 ZEROS))"),
    (ElementType, "array.new_elem",
        "(type $a (array >)) (elem <) (func ~ (array.new_elem $a 0 (i32.const 0) (i32.const 0)) drop)"),
    (ElementType, "array.init_elem",
        "(type $a (array (mut >))) (elem <) (func ~ (array.init_elem $a 0 (ref.null $a) ZEROS))"),
    (ElementType, "array.copy", "(type $a (array (mut >))) (type $b (array <))
        (func ~ (array.copy $a $b (ref.null $a) (i32.const 0) (ref.null $b) (i32.const 0) (i32.const 0)))"),
    (TailCallResults, "return_call",
        "(func (param <) (result <) local.get 0) (func (param <) (result >) ~ local.get 0 return_call 0)"),
    (TailCallResults, "return_call_indirect",
        "(table 0 funcref) (func (result >) ~ i32.const 0 return_call_indirect (result <))"),
    (TailCallResults, "return_call_ref",
        "(type $f (func (result <))) (func (result >) ~ ref.null $f return_call_ref $f)"),
    (MissingElse, "if",
        "(func (param < >) ~ local.get 0 i32.const 0 if (param <) (result >) drop local.get 1 end drop)"),
    (CatchType, "try_table", "(tag (param <)) (func (param >) (result >) ~ try_table (catch 0 0) end local.get 0)"),
    (CatchType, "try_table", "(tag (param <))
        (func (param >) (result > exnref) ~ try_table (catch_ref 0 0) end local.get 0 ref.null exn)"),
    (TypeMismatch, "catch", "(tag (param <)) (func (param >) ~ try catch 0 local.set 0 end)"),
    (TypeMismatch, "else", "(func (param < >) ~ local.get 0 i32.const 0 if (param <) drop else local.set 1 end)"),
    (TypeMismatch, "br", "(func (param < >) local.get 1 loop (param >) drop ~ local.get 0 br 0 end)"),
    (TypeMismatch, "br_table",
        "(func (param <) (result <) block (result >) ~ local.get 0 i32.const 0 br_table 0 1 end drop local.get 0)"),
    (TypeMismatch, "br_table",
        "(func (param <) (result <) block (result >) ~ local.get 0 i32.const 0 br_table 1 0 end drop local.get 0)"),
    (TypeMismatch, "br_table",
        "(func (param <) (result <) block (result >) ~ local.get 0 i32.const 0 br_table 1 0 1 end drop local.get 0)"),
    (CastType, "br_on_cast", "(func (param >) (result <) ~ local.get 0 br_on_cast 0 > < ref.cast <)"),
    (CastType, "br_on_cast_fail", "(func (param >) (result >) ~ local.get 0 br_on_cast_fail 0 > < drop local.get 0)"),
    (LabelType, "br_on_cast", "(func (param < >) (result >) ~ local.get 0 br_on_cast 0 < < drop local.get 1)"),
    (SupertypeMismatch, "", "(type $a (sub (struct (field >)))) (type (sub $a (struct (field <))))"),
    (SupertypeMismatch, "", "(type $a (sub (struct (field i8 >)))) (type (sub $a (struct (field i8 < i8))))"),
    (SupertypeMismatch, "", "(type $a (sub (array >))) (type (sub $a (array <)))"),
    (SupertypeMismatch, "", "(type $a (sub (func (result >)))) (type (sub $a (func (result <))))"),
    (SupertypeMismatch, "", "(type $a (sub (func (param <)))) (type (sub $a (func (param >))))"),
    (SupertypeMismatch, "", "(type $a (sub (func (param i32 <)))) (type (sub $a (func (param i32 >))))"),
];

fn every_place(drafts: &mut Drafts) {
    const DEFINED: &str = "(type $super (sub (struct))) (type $sub (sub $super (struct)))";
    for &(rule, op, template) in PLACES {
        let template = template.replace("ZEROS", "(i32.const 0) (i32.const 0) (i32.const 0)");
        let fill = |sub, sup| template.replace('<', sub).replace('>', sup);
        let mut keeps = vec![fill("funcref", "funcref"), fill("nullfuncref", "funcref")];
        let mut breaks = vec![fill("externref", "funcref"), fill("funcref", "nullfuncref")];
        keeps.push(format!("{DEFINED} {}", fill("(ref null $sub)", "(ref null $super)")));
        breaks.push(format!("{DEFINED} {}", fill("(ref null $super)", "(ref null $sub)")));
        // A table with no initialiser cannot hold non-null references.
        keeps.extend((!template.contains("(table 0 <")).then(|| fill("(ref func)", "funcref")));
        breaks.extend((!template.contains("(table 0 >")).then(|| fill("funcref", "(ref func)")));
        let [keeps, breaks] = [&keeps, &breaks].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
        drafts.text(rule, op, "?", &keeps, &breaks);
        let holds_numbers = !["(elem", "(table 0 >", "br_on_cast"].iter().any(|word| template.contains(word));
        if holds_numbers {
            drafts.text(rule, op, "?", &[&fill("i32", "i32")], &[&fill("i64", "i32")]);
        }
    }
}

/// Probes the instructions whose operand can be declared non-null. In each template, parameter 0 is that operand, and
/// parameter 1 is always non-null.
#[rustfmt::skip]
fn non_null_operands(drafts: &mut Drafts) {
    let (structure, array) = ("(type (struct (field (mut (ref func)))))", "(type (array (mut (ref func))))");
    let table = "(func) (table 0 (ref func) (ref.func 0))";
    for (op, declarations, code) in [
        ("br", "", "@ br 0"), ("br_if", "", "@ i32.const 0 br_if 0"), ("return", "", "@ return"),
        ("br_table", "", "@ i32.const 0 br_table 0"), ("local.set", "", "@ local.set 1 #"),
        ("local.tee", "", "@ local.tee 1"),
        ("block", "", "@ block (param (ref func)) drop end #"), ("call", "(func (param (ref func)))", "@ call 0 #"),
        ("call_indirect", "(table 0 funcref)", "@ i32.const 0 call_indirect (param (ref func)) #"),
        ("call_ref", "(type (func (param (ref func))))", "@ ref.null 0 call_ref 0 #"),
        ("throw", "(tag (param (ref func)))", "@ throw 0"),
        ("global.set", "(func) (global (mut (ref func)) (ref.func 0))", "@ global.set 0 #"),
        ("table.set", table, "i32.const 0 @ table.set #"), ("table.grow", table, "@ i32.const 0 table.grow drop #"),
        ("table.fill", table, "i32.const 0 @ i32.const 0 table.fill #"),
        ("struct.new", structure, "@ struct.new 0 drop #"), ("struct.set", structure, "ref.null 0 @ struct.set 0 0 #"),
        ("array.new", array, "@ i32.const 0 array.new 0 drop #"),
        ("array.new_fixed", array, "@ array.new_fixed 0 1 drop #"),
        ("array.set", array, "ref.null 0 i32.const 0 @ array.set 0 #"),
        ("array.fill", array, "ref.null 0 i32.const 0 @ i32.const 0 array.fill 0 #"),
    ] {
        let code = code.replace('@', "local.get 0").replace('#', "local.get 1");
        let template = format!("{declarations} (func (param ? (ref func)) (result (ref func)) ~ {code})");
        drafts.text(TypeMismatch, op, &template, &["(ref func)"], &["funcref"]);
    }
}

/// Pairs of types `$a` and `$b` that are the same type, and pairs that differ in one detail.
fn equivalence(drafts: &mut Drafts) {
    let template = "? (func (param (ref $a)) (result (ref $b)) local.get 0)";
    let same_function =
        ["(type $a (func)) (type $b (func))", "(type $a (func (param i32))) (type $b (func (param i32)))"];
    drafts.text(
        TypeMismatch,
        "",
        template,
        &same_function,
        &[
            "(type $a (func (param i32))) (type $b (func (param i64)))",
            "(type $a (func (param i32))) (type $b (func (result i32)))",
            "(type $a (func (result i32))) (type $b (func (result i64)))",
            "(type $a (func (param i32 i32))) (type $b (func (param i32)))",
        ],
    );
    #[rustfmt::skip]
    drafts.text(TypeMismatch, "", template, &[
        "(type $a (struct)) (type $b (struct))",
        "(type $a (struct)) (rec (type $b (sub final (struct))))",
        "(type $a (array (ref null $a))) (type $b (array (ref null $b)))",
        "(type (func)) (type $a (array (ref $a))) (type (struct)) (type $b (array (ref $b)))",
        "(type (struct)) (type (struct)) (type $a (array (ref 0))) (type $b (array (ref 1)))",
        "(rec (type (func)) (type $a (array (ref 0)))) (rec (type (func)) (type $b (array (ref 2))))",
        "(rec (type (sub (func))) (type $a (sub 0 (func)))) (rec (type (sub (func))) (type $b (sub 2 (func))))",
        "(type (sub (func))) (type (sub (func))) (type $a (sub 0 (func))) (type $b (sub 1 (func)))",
        "(type $b (sub (func))) (type (sub (func))) (type $a (sub 1 (func)))",
        "(type (array i8)) (type (array i8)) (type $a (array (mut i16))) (type $b (array (mut i16)))",
    ], &[
        "(type $a (sub (struct))) (type $b (struct))",
        "(type $a (sub (func))) (type $b (func))",
        "(type $a (struct)) (type $b (func))",
        "(type $a (struct)) (type $b (sub (array i8)))",
        "(type $a (struct (field i8))) (type $b (array i8))",
        "(type $a (struct (field i8))) (type $b (sub (array i8)))",
        "(type $a (func)) (type $b (sub (struct)))",
        "(type $a (array i8)) (type $b (array i16))",
        "(type $a (array i8)) (type $b (array (mut i8)))",
        "(type $a (struct (field i8 i8))) (type $b (struct (field i8)))",
        "(type $a (array (ref null $a))) (type $b (array (ref $b)))",
        "(type $a (array (ref $a))) (type $b (array (ref $a)))",
        "(type (sub (func))) (type $a (sub 0 (func))) (type $b (sub $a (func)))",
        "(type (sub (func))) (type $a (func)) (type $b (sub final 0 (func)))",
        "(rec (type $a (struct)) (type $b (struct)))",
        "(rec (type $a (struct)) (type (func))) (type $b (struct))",
        "(rec (type $a (struct)) (type (func))) (rec (type (func)) (type $b (struct)))",
        "(rec (type $a (struct)) (type (array i8))) (rec (type $b (struct)) (type (array i16)))",
        "(rec (type $a (array (ref 0))) (type (func))) (rec (type $b (array (ref 3))) (type (func)))",
    ]);
    // An engine may find a supertype by its depth, so try a long chain.
    let chain: String = (0..8).map(|above| format!("(type (sub {above} (struct)))")).collect();
    let template = format!("(type (sub (struct))) {chain} (type (sub 2 (struct (field i8)))) (func ? local.get 0)");
    let pair = |sub, sup| format!("(param (ref {sub})) (result (ref {sup}))");
    let keeps: Vec<_> = (0..8).map(|sup| pair(8, sup)).chain([pair(9, 2)]).collect();
    let breaks = [pair(7, 8), pair(8, 9), pair(9, 3), pair(0, 8)];
    let keeps: Vec<_> = keeps.iter().map(String::as_str).collect();
    drafts.text(TypeMismatch, "", &template, &keeps, &breaks.each_ref().map(String::as_str));
}
