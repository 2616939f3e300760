//! Modules exactly at a default limit, and one past it.

use arbitrary::{Result, Unstructured};

use super::Draft;
use super::bases::EMPTY_SHADER;
use super::layout;
use crate::case::Case;
use crate::spirv::edit::{Instruction, Module, known};
use crate::spirv::grammar::Kind;
use crate::spirv::{Limits, TargetEnv};

pub(super) struct Size {
    /// How often this size is picked, relative to the others. The larger modules, up to 8 MB, take spirv-val seconds.
    share: u8,
    limit: fn(&Limits) -> u64,
    grow: fn(&mut Module, u32),
}

pub(super) const SIZES: [Size; 5] = [
    Size { share: 70, limit: |limits| limits.struct_depth, grow: nested_structs },
    Size { share: 13, limit: |limits| limits.struct_members, grow: wide_struct },
    Size { share: 13, limit: |limits| limits.switch_pairs, grow: switch },
    Size { share: 3, limit: |limits| limits.global_variables, grow: |module, n| variables(module, "Private", n) },
    Size { share: 1, limit: |limits| limits.local_variables, grow: |module, n| variables(module, "Function", n) },
];

pub(super) fn cases(u: &mut Unstructured<'_>, out: &mut Vec<Case>) -> Result<()> {
    let weighted: Vec<_> = SIZES.iter().flat_map(|size| std::iter::repeat_n(size, size.share.into())).collect();
    // With the tripwire, spirv-val stops before its slower passes.
    on_both_sides(u.choose(&weighted)?, true, out);
    Ok(())
}

pub(super) fn on_both_sides(size: &Size, tripwire: bool, out: &mut Vec<Case>) {
    let limit = (size.limit)(&Limits::default()) as u32;
    for count in [limit, limit + 1] {
        let mut module = EMPTY_SHADER.module.clone();
        (size.grow)(&mut module, count);
        let draft = Draft { module, env: TargetEnv::Universal, known_valid: Some(count == limit) };
        out.push(if tripwire { draft.with_tripwire() } else { draft }.into_case());
    }
}

fn position(module: &Module, opcode: &str) -> usize {
    module.find(opcode).expect("the empty shader has one")
}

/// The integer type and the constant of the empty shader.
fn uint_and_one(module: &Module) -> (u32, u32) {
    let constant = &module.instructions[position(module, "OpConstant")];
    (constant.operands[0], constant.operands[1])
}

fn nested_structs(module: &mut Module, depth: u32) {
    let (mut inner, _) = uint_and_one(module);
    for _ in 0..depth {
        let outer = module.fresh_id();
        layout::add(module, Instruction::new("OpTypeStruct", [outer, inner]));
        inner = outer;
    }
}

fn wide_struct(module: &mut Module, members: u32) {
    let mut operands = vec![uint_and_one(module).0; members as usize + 1];
    operands[0] = module.fresh_id();
    layout::add(module, Instruction::new("OpTypeStruct", operands));
}

fn switch(module: &mut Module, pairs: u32) {
    let (selector, merge, at) = (uint_and_one(module).1, module.fresh_id(), position(module, "OpReturn"));
    let operands = [selector, merge].into_iter().chain((0..pairs).flat_map(|literal| [literal, merge]));
    let block = [
        Instruction::new("OpSelectionMerge", [merge, 0]),
        Instruction::new("OpSwitch", operands.collect::<Vec<_>>()),
        Instruction::new("OpLabel", [merge]),
    ];
    module.instructions.splice(at..at, block);
}

fn variables(module: &mut Module, class: &str, count: u32) {
    let (pointer, value) = (module.fresh_id(), known(Kind::StorageClass, class).value());
    layout::add(module, Instruction::new("OpTypePointer", [pointer, value, uint_and_one(module).0]));
    let at = position(module, if class == "Function" { "OpReturn" } else { "OpFunction" });
    let variables: Vec<_> =
        (0..count).map(|_| Instruction::new("OpVariable", [pointer, module.fresh_id(), value])).collect();
    module.instructions.splice(at..at, variables);
}
