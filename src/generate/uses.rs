//! Valid modules that use each kind of entity in every way that the features allow.

use std::sync::LazyLock;

use super::choices::Choices;
use crate::edit::Node;
use crate::edit::size::{Dimension, parse_text};
use crate::wasm::module::section;
use crate::wasm::{self, Feature, Features};

/// Each is part of a module if what comes before it mentions its name. Their types differ from those of what the
/// `large` generator adds, so that an engine that takes one for another refuses the module.
const DECLARATIONS: &[(&str, &str)] = &[
    ("$elem", "(elem $elem func $func)"),
    ("$func", "(func $func (type $sig) i64.const 0)"),
    ("$start", "(func $start)"),
    ("$data", "(data $data \"a\")"),
    ("$global", "(global $global (mut i64) i64.const 0)"),
    ("$table", "(table $table 1 funcref)"),
    ("$externs", "(table $externs 1 externref)"),
    ("$memory", "(memory $memory 1 1)"),
    ("$tag", "(tag $tag (param i64))"),
    ("$bytes", "(type $bytes (array (mut i8)))"),
    ("$refs", "(type $refs (array (mut funcref)))"),
    ("$struct", "(type $struct (sub (struct (field (mut i64)) (field (mut i8)))))"),
    ("$imported", "(import \"host\" \"f\" (func $imported (type $sig)))"),
    ("$sig", "(type $sig (func (param i32) (result i64)))"),
    ("$callee", "(import \"host\" \"callee\" (global $callee funcref))"),
    ("$offset", "(import \"host\" \"offset\" (global $offset i32))"),
];

/// Bodies of a function that returns an `i64`.
const BODIES: &[&str] = &[
    "i32.const 0 call $func",
    "i32.const 0 call $imported",
    "i32.const 0 return_call $func",
    "i32.const 0 ref.func $func call_ref $sig elem.drop $elem",
    "i32.const 0 ref.null $sig return_call_ref $sig",
    "i32.const 0 i32.const 0 call_indirect $table (type $sig)",
    "i32.const 0 i32.const 0 return_call_indirect $table (type $sig)",
    "global.get $global",
    "i64.const 0 global.set $global i64.const 0",
    "(local i64) local.get 0",
    "(local i64) i64.const 0 local.set 0 i64.const 0",
    "(local i64) i64.const 0 local.tee 0",
    "(local (ref $sig)) ref.func $func local.set 0 i32.const 0 local.get 0 call_ref $sig elem.drop $elem",
    "i32.const 0 block (type $sig) drop i64.const 0 end",
    "i32.const 0 loop (type $sig) drop i64.const 0 end",
    "i32.const 0 i32.const 0 if (type $sig) drop i64.const 0 else i64.extend_i32_u end",
    "i32.const 0 try_table (type $sig) drop i64.const 0 end",
    "i32.const 0 try (type $sig) drop i64.const 0 end",
    "block (result (ref null $sig)) ref.null $sig end drop i64.const 0",
    "ref.null $sig ref.null $sig i32.const 0 select (result (ref null $sig)) drop i64.const 0",
    "i64.const 0 br 0",
    "i64.const 0 i32.const 0 br_if 0",
    "i64.const 0 i32.const 0 br_table 0 0",
    "i64.const 0 ref.null func br_on_null 0 drop",
    "try_table (catch $tag 0) end i64.const 0",
    "i64.const 0 throw $tag",
    "try (result i64) i64.const 0 catch $tag end",
    "try delegate 0 i64.const 0",
    "try catch_all rethrow 0 end i64.const 0",
    "i32.const 0 i32.const 0 table.get $externs table.set $externs i64.const 0",
    "ref.null extern table.size $externs table.grow $externs i64.extend_i32_u",
    "i32.const 0 ref.null extern i32.const 0 table.fill $externs i64.const 0",
    "i32.const 0 i32.const 0 i32.const 0 table.copy $table $table i64.const 0",
    "i32.const 0 i32.const 0 i32.const 0 table.init $table $elem i64.const 0",
    "elem.drop $elem i64.const 0",
    "i32.const 0 i64.load $memory",
    "i32.const 0 i32.const 0 i32.store8 $memory i64.const 0",
    "memory.size $memory memory.grow $memory i64.extend_i32_u",
    "i32.const 0 i32.const 0 i32.const 0 memory.fill $memory i64.const 0",
    "i32.const 0 i32.const 0 i32.const 0 memory.copy $memory $memory i64.const 0",
    "i32.const 0 i32.const 0 i32.const 0 memory.init $memory $data i64.const 0",
    "data.drop $data i64.const 0",
    "i32.const 0 i32.const 0 v128.load $memory v128.load8_lane $memory 0 i64x2.extract_lane 0",
    "i32.const 0 i64.const 0 i64.atomic.rmw.add $memory",
    "struct.new_default $struct struct.get $struct 0",
    "i64.const 0 i32.const 0 struct.new $struct drop i64.const 0",
    "ref.null $struct struct.get_s $struct 1 i64.extend_i32_u",
    "ref.null $struct struct.get_u $struct 1 i64.extend_i32_u",
    "ref.null $bytes i32.const 0 array.get_s $bytes i64.extend_i32_u",
    "ref.null $refs i32.const 0 array.get $refs drop i64.const 0",
    "ref.null $struct i64.const 0 struct.set $struct 0 i64.const 0",
    "ref.null any ref.test (ref $struct) ref.null any ref.cast (ref null $struct) drop i64.extend_i32_u",
    "i32.const 0 i32.const 0 array.new $bytes i32.const 0 array.get_u $bytes i64.extend_i32_u",
    "i32.const 0 array.new_default $bytes i32.const 0 i32.const 0 array.set $bytes i64.const 0",
    "i32.const 0 array.new_fixed $bytes 1 i32.const 0 i32.const 0 i32.const 0 array.fill $bytes i64.const 0",
    "i32.const 0 i32.const 0 array.new_data $bytes $data drop i64.const 0",
    "i32.const 0 i32.const 0 array.new_elem $refs $elem drop i64.const 0",
    "ref.null $bytes i32.const 0 i32.const 0 i32.const 0 array.init_data $bytes $data i64.const 0",
    "ref.null $refs i32.const 0 i32.const 0 i32.const 0 array.init_elem $refs $elem i64.const 0",
    "ref.null $bytes i32.const 0 ref.null $bytes i32.const 0 i32.const 0 array.copy $bytes $bytes i64.const 0",
];

const FIELDS: &[&str] = &[
    "(func (result (ref $sig)) ref.null $sig br_on_non_null 0 unreachable)",
    "(func (result (ref $struct)) ref.null any br_on_cast 0 anyref (ref $struct) unreachable)",
    "(func (result anyref) ref.null any br_on_cast_fail 0 anyref (ref $struct))",
    "(start $start)",
    "(export \"f\" (func $func))",
    "(export \"g\" (global $global))",
    "(export \"t\" (table $table))",
    "(export \"m\" (memory $memory))",
    "(export \"x\" (tag $tag))",
    "(elem (table $table) (i32.const 0) func $func)",
    "(elem (table $table) (global.get $offset) funcref (ref.func $func))",
    "(elem declare func $func)",
    "(data (memory $memory) (i32.const 0) \"a\")",
    "(data (memory $memory) (global.get $offset) \"a\")",
    "(global i32 global.get $offset)",
    "(type (sub $struct (struct (field (mut i64)) (field (mut i8)) (field (ref null $struct)))))",
];

/// Constant expressions with their types. Each stands in a global, in a table and in a segment.
const CONSTANTS: &[(&str, &str)] = &[
    ("funcref", "ref.func $func"),
    ("funcref", "global.get $callee"),
    ("(ref $sig)", "ref.func $func"),
    ("(ref $struct)", "struct.new_default $struct"),
    ("(ref $struct)", "i64.const 0 i32.const 0 struct.new $struct"),
    ("(ref $bytes)", "i32.const 0 i32.const 0 array.new $bytes"),
    ("(ref $bytes)", "i32.const 0 array.new_default $bytes"),
    ("(ref $bytes)", "i32.const 0 array.new_fixed $bytes 1"),
];

struct Use {
    fields: String,
    needs: Features,
    /// The kinds of index that it has, but for the types of its functions.
    indices: Vec<Dimension>,
}

static USES: LazyLock<Vec<Use>> = LazyLock::new(|| {
    let functions = BODIES.iter().map(|body| format!("(func (result i64) {body})"));
    let constants = CONSTANTS.iter().flat_map(|(ty, value)| {
        [format!("(global {ty} {value})"), format!("(table 1 {ty} {value})"), format!("(elem {ty} (item {value}))")]
    });
    let of = |fields: String| {
        let module = assemble(fields.clone());
        let needs = wasm::needed_features(&module.encode()).unwrap_or_else(|error| panic!("{fields}: {error}"));
        let sections = module.children.iter().filter(|it| it.section_id() != Some(section::FUNCTION));
        Use { fields, needs, indices: sections.flat_map(Node::descendants).filter_map(Dimension::of_index).collect() }
    };
    functions.chain(constants).chain(FIELDS.iter().map(|&field| field.to_owned())).map(of).collect()
});

fn assemble(mut fields: String) -> Node {
    for (name, declaration) in DECLARATIONS {
        if fields.contains(name) {
            fields.insert_str(0, declaration);
        }
    }
    parse_text(&fields)
}

/// A module for each use.
pub(crate) fn each(features: Features) -> impl Iterator<Item = Node> {
    USES.iter().filter(move |it| features.contains(it.needs)).map(|it| assemble(it.fields.clone()))
}

/// A module with about one in `rarity` of the uses, or of those with this kind of `index`, and at least one.
pub(super) fn module(choose: &mut Choices<'_>, features: Features, index: Option<Dimension>, rarity: usize) -> Node {
    // Some engines refuse a module with both kinds of exception handling.
    let is_legacy = features.has(Feature::LegacyExceptions) && (!features.has(Feature::Exceptions) || choose.one_in(4));
    let fits = |Use { fields, needs, indices }: &&Use| {
        // A memory or a table may be named by leaving its index out.
        let has_index =
            |index| [Dimension::MemoryIndex, Dimension::TableIndex].contains(&index) || indices.contains(&index);
        features.contains(*needs)
            && index.is_none_or(has_index)
            && if is_legacy { !fields.contains("try_table") } else { !needs.has(Feature::LegacyExceptions) }
    };
    let uses: Vec<&str> = USES.iter().filter(fits).map(|it| it.fields.as_str()).collect();
    let sure = choose.below(uses.len());
    assemble((0..uses.len()).filter(|&nth| choose.below(rarity) == 0 || nth == sure).map(|nth| uses[nth]).collect())
}
