//! Small changes to a whole program, ours or the user's.

use arbitrary::{Result, Unstructured};

use super::bases::PROGRAMS;
use super::layout::{self, Section};
use super::{Draft, declare, rarely};
use crate::case::Case;
use crate::spirv::edit::{Instruction, Module, known};
use crate::spirv::grammar::{Kind, Operand};
use crate::spirv::{Limits, TargetEnv};

/// A mutation changes a module. It returns whether a valid module stays valid, or `None` if that is not certain.
type Mutation = fn(&mut Draft, &mut Unstructured<'_>) -> Result<Option<bool>>;

/// A mutation is listed several times to make it more likely.
const MUTATIONS: &[Mutation] = &[
    declaration,
    declaration,
    declaration,
    declaration,
    extra_capability,
    enumerant,
    enumerant,
    enumerant,
    variable,
    bound,
    once_only,
    rounding_mode,
];

pub(super) fn cases(u: &mut Unstructured<'_>, seeds: &[Vec<u8>], out: &mut Vec<Case>) -> Result<()> {
    let seed = if seeds.is_empty() || rarely(u, 4)? { None } else { Module::parse(u.choose(seeds)?) };
    let start = match seed {
        Some(module) => Draft { module, env: *u.choose(&TargetEnv::ALL)?, known_valid: None },
        None => Draft::from_base(u.choose(&*PROGRAMS)?, u)?,
    };
    if rarely(u, 8)? {
        out.push(damaged(start.clone(), u)?);
    }
    for _ in 0..3 {
        let mut draft = start.clone();
        for _ in 0..=u8::from(rarely(u, 4)?) {
            let was_valid = draft.known_valid == Some(true) && draft.module == start.module;
            draft.known_valid = u.choose(MUTATIONS)?(&mut draft, u)?.filter(|_| was_valid);
        }
        draft.module.big_endian ^= rarely(u, 64)?;
        let wants_tripwire = draft.known_valid != Some(false) && u.arbitrary()?;
        out.push(if wants_tripwire { draft.with_tripwire() } else { draft }.into_case());
    }
    Ok(())
}

fn declaration(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    declare::disturb(&mut draft.module, u).map(|()| None)
}

fn extra_capability(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    let (capability, version) = (declare::any_capability(u)?, draft.module.version);
    declare::add_capability(&mut draft.module, capability);
    declare::grant(&mut draft.module, capability, u)?;
    // A later version may have removed something that the module uses.
    Ok((draft.module.version == version).then_some(true))
}

/// Swaps an enumerant, or flips a bit of a mask, where that leaves the operands after it as they are.
fn enumerant(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    let sites = draft.module.sites().into_iter().filter_map(|site| Some((site, site.operand.kind()?)));
    let (site, kind) = *u.choose(&sites.collect::<Vec<_>>())?;
    let word = draft.module.word_mut(site);
    let operands = kind.by_value(*word).filter(|_| !kind.is_mask()).map_or(&[][..], |old| old.operands());
    let new = *u.choose(&kind.tokens().filter(|token| token.operands() == operands).collect::<Vec<_>>())?;
    *word = if kind.is_mask() { *word ^ new.value() } else { new.value() };
    if rarely(u, 3)? {
        declare::grant(&mut draft.module, new, u)?;
    }
    Ok(None)
}

/// Adds a variable, with a pointer type to match, in or out of a function.
fn variable(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    let module = &mut draft.module;
    let integer = module.find("OpTypeInt").and_then(|at| module.instructions[at].operands.first());
    let Some(&integer) = integer else { return Ok(None) };
    let class = known(Kind::StorageClass, u.choose(&["Function", "Function", "Private", "Workgroup", "Generic"])?);
    let (pointer, variable, is_local) = (module.fresh_id(), module.fresh_id(), u.arbitrary()?);
    let version = module.version;
    declare::grant(module, class, u)?;
    layout::add(module, Instruction::new("OpTypePointer", [pointer, class.value(), integer]));
    let section = if is_local { Section::Block } else { Section::Global };
    layout::add_to(module, section, Instruction::new("OpVariable", [pointer, variable, class.value()]));
    let is_valid = class.name() != "Generic" && is_local == (class.name() == "Function");
    Ok((module.version == version).then_some(is_valid))
}

fn bound(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    let (old, limit) = (draft.module.bound, Limits::default().id_bound as u32);
    let new = *u.choose(&[old.saturating_sub(1), old / 2, 0, old.saturating_add(1), limit, limit + 1, u32::MAX])?;
    draft.module.bound = new;
    // Our own modules use their highest id, so any lower bound is invalid.
    Ok(Some((old..=limit).contains(&new)))
}

fn once_only(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    let module = &mut draft.module;
    if let Some(at) = module.find("OpMemoryModel")
        && rarely(u, 3)?
    {
        module.instructions.insert(at, module.instructions[at].clone());
        return Ok(Some(false));
    }
    let (is_granted, is_repeated, width) = (!rarely(u, 4)?, rarely(u, 3)?, *u.choose(&[32, 64, 32, 64, 0, 16, 33])?);
    let mode = "OpSamplerImageAddressingModeNV";
    if is_granted {
        declare::grant(module, known(Kind::Opcode, mode), u)?;
    }
    (0..=u8::from(is_repeated)).for_each(|_| layout::add(module, Instruction::new(mode, [width])));
    Ok(Some(is_granted && !is_repeated && matches!(width, 32 | 64)))
}

/// Adds an `FPRoundingMode` decoration, which is the only thing that we check differently for Vulkan.
fn rounding_mode(draft: &mut Draft, u: &mut Unstructured<'_>) -> Result<Option<bool>> {
    const STORAGE: [&str; 5] = [
        "StorageBuffer8BitAccess",
        "StorageBuffer16BitAccess",
        "UniformAndStorageBuffer16BitAccess",
        "StoragePushConstant16",
        "StorageInputOutput16",
    ];
    let storage = if u.arbitrary()? { Some(*u.choose(&STORAGE)?) } else { None };
    if let Some(name) = storage {
        let capability = known(Kind::Capability, name);
        declare::add_capability(&mut draft.module, capability);
        declare::add_extension(&mut draft.module, capability.gate().extensions[0]);
    }
    let operands = [1, known(Kind::Decoration, "FPRoundingMode").value(), u.int_in_range(0..=3)?];
    layout::add(&mut draft.module, Instruction::new("OpDecorate", operands));
    Ok(Some(draft.env == TargetEnv::Universal || storage.is_some_and(|name| name.contains("16"))))
}

/// Damages the module so that it does not decode.
fn damaged(mut draft: Draft, u: &mut Unstructured<'_>) -> Result<Case> {
    let module = &mut draft.module;
    let mut cut = 0;
    let mut appended = Vec::new();
    match u.int_in_range(0..=9)? {
        0 => cut = u.int_in_range(1..=3)?,
        1 => appended = vec![0; 4],
        2 => module.version = *u.choose(&[0, 0x0001_0700, 0x0002_0000, 0x0001_0001, 0x0101_0000])?,
        3 => module.instructions.push(Instruction { opcode: u.int_in_range(0xf000..=0xffff)?, operands: Vec::new() }),
        4 => layout::add(module, Instruction::new("OpCapability", [u.int_in_range(0xf000..=u32::MAX)?])),
        5 => layout::add(module, Instruction::new("OpCapability", [])),
        6 => layout::add(module, Instruction::new("OpNop", [0])),
        7 => layout::add(module, Instruction::new("OpExtension", [u32::from_le_bytes(*b"SPV_")])),
        8 => {
            let ids: Vec<_> = module.sites().into_iter().filter(|site| site.operand == Operand::Id).collect();
            *module.word_mut(*u.choose(&ids)?) = 0;
        }
        _ => return Ok(Case { bytes: module.to_bytes().split_off(4), known_valid: Some(false), ..draft.into_case() }),
    }
    let mut case = Draft { known_valid: Some(false), ..draft }.into_case();
    case.bytes.truncate(case.bytes.len() - cut);
    case.bytes.extend(appended);
    Ok(case)
}
