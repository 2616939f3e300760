//! Recursive groups of types.

use super::Pass;
use crate::wasm::context::Context;
use crate::wasm::defined::{Clauses, Defined, DefinedTypes, Kind};
use crate::wasm::error::{Result, require};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::Heap;

pub(crate) const DESCRIBES: u8 = 0x4c;
pub(crate) const DESCRIPTOR: u8 = 0x4d;

impl Pass<'_> {
    pub(super) fn rec_group(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, first) = (reader.position, self.context.types.all.len());
        let mut count = 1;
        if reader.accept(0x4e) {
            reader.introduced_by(Feature::Gc, "a recursive group", start)?;
            count = reader.count()?;
        }
        let total = first as u64 + u64::from(count);
        self.check(start, |context| {
            require!(total <= Heap::LARGEST_INDEX.into(), Limit, "{total} types are more than this validator can hold");
            context.limits.check(Limit::Types, total)
        });
        for _ in 0..count {
            self.sub_type(reader)?;
            if !self.is_checking() {
                self.context.types.truncate(first);
            }
        }
        self.check(start, |context| check_group(context, first));
        Ok(())
    }

    fn sub_type(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, index) = (reader.position, self.context.types.all.len() as u32);
        let (mut supertypes, mut supertype) = (0, None);
        let is_final = !reader.accept(0x50);
        if !is_final || reader.accept(0x4f) {
            reader.introduced_by(Feature::Gc, "a subtype declaration", start)?;
            supertypes = reader.count()?;
            for _ in 0..supertypes {
                supertype = Some(reader.u32()?);
            }
        }
        let mut clause = |code| {
            (reader.features.has(Feature::CustomDescriptors) && reader.accept(code)).then(|| reader.u32()).transpose()
        };
        let clauses = Clauses { describes: clause(DESCRIBES)?, descriptor: clause(DESCRIPTOR)? };
        let (types, has_clauses) = (&mut self.context.types, clauses != Clauses::default());
        let defined = Defined {
            is_final,
            has_clauses,
            supertype,
            canonical: index,
            shortcut: index,
            ..composite_type(reader, types)?
        };
        types.clauses.extend(has_clauses.then_some((index, clauses)));
        types.all.push(defined);
        self.check(start, |context| {
            require!(supertypes <= 1, SupertypeCount, "type {index} has {supertypes} supertypes");
            check_size(context, &defined)
        });
        Ok(())
    }
}

/// Decodes a composite type, and puts its parts in the pool.
fn composite_type(reader: &mut Reader<'_>, types: &mut DefinedTypes) -> Result<Defined> {
    let start = types.pool.len() as u32;
    let code = reader.byte()?;
    let is_on = |&kind: &Kind| kind != Kind::Continuation || reader.features.has(Feature::StackSwitching);
    let kind = Kind::from_code(code).filter(is_on).ok_or_else(|| match code {
        0x5d => reader.reserved_byte("type code", "stack-switching"),
        0x65 => reader.reserved_byte("type code", "shared-everything-threads"),
        DESCRIBES | DESCRIPTOR => reader.draft_byte("type code", Feature::CustomDescriptors, Rule::CompositeCode),
        _ => reader.bad_byte(Rule::CompositeCode, "a function, struct or array type"),
    })?;
    if let Kind::Struct | Kind::Array = kind {
        reader.code_of(Feature::Gc, "a struct or array type", reader.position - 1)?;
    }
    if kind != Kind::Function {
        reader.code_of(Feature::GcTypes, "a type other than a function's", reader.position - 1)?;
    }
    let params = if let Kind::Array | Kind::Continuation = kind { 1 } else { reader.count()? };
    let mut results = 0;
    if kind == Kind::Function {
        (0..params).try_for_each(|_| reader.value_type().map(|ty| types.pool.push(ty)))?;
        results = reader.count()?;
        (0..results).try_for_each(|_| reader.value_type().map(|ty| types.pool.push(ty)))?;
        types.mutable.resize(types.pool.len(), false);
    } else if kind == Kind::Continuation {
        types.pool.push(Heap::concrete(reader.signed_type_index()?).non_null());
        types.mutable.push(false);
    } else {
        for _ in 0..params {
            types.pool.push(reader.storage_type()?);
            types.mutable.push(reader.mutability()?);
        }
    }
    let defaultable = kind != Kind::Function && types.pool[start as usize..].iter().all(|ty| ty.is_defaultable());
    Ok(Defined {
        kind,
        is_final: true,
        defaultable,
        has_clauses: false,
        canonical: 0,
        supertype: None,
        depth: 0,
        shortcut: 0,
        start,
        params,
        results,
    })
}

fn check_size(context: &Context, defined: &Defined) -> Result<()> {
    if defined.kind != Kind::Function {
        return context.limits.check(Limit::Fields, defined.params.into());
    }
    if defined.results > 1 {
        context.need(Feature::MultiValue, "a function type with several results")?;
    }
    context.limits.check(Limit::Params, defined.params.into())?;
    context.limits.check(Limit::Results, defined.results.into())
}

/// Checks the last group, which begins with type `first`.
fn check_group(context: &mut Context, first: usize) -> Result<()> {
    let Some(first_part) = context.types.all.get(first).map(|defined| defined.start as usize) else { return Ok(()) };
    let group = first as u32..context.types.all.len() as u32;
    for slot in first_part..context.types.pool.len() {
        let ty = context.resolve(context.types.pool[slot])?;
        if ty.heap().and_then(Heap::index).is_some_and(|index| index >= group.start) {
            context.need(Feature::Gc, "a recursive type")?;
        }
        context.types.pool[slot] = ty;
    }
    let types = &mut context.types;
    for index in group.clone() {
        let defined = &types.all[index as usize];
        let is_sound = defined.kind != Kind::Continuation || types.continued(defined).is_some();
        require!(is_sound, TypeKind, "type {index} is a continuation of a type that is not a function type");
        if defined.has_clauses {
            check_clauses(types, index, group.start)?;
        }
        if let Some(supertype) = types.all[index as usize].supertype {
            let canonical = types.get(supertype)?.canonical;
            require!(supertype < index, SupertypeOrder, "type {index} does not come after its supertype {supertype}");
            types.all[index as usize].supertype = Some(canonical);
            types.place_below_supertype(index);
        }
    }
    if types.alias_last_group(group.start) {
        return Ok(());
    }
    for index in group {
        let defined = types.get(index)?;
        let Some(supertype) = defined.supertype else { continue };
        let above = types.get(supertype)?;
        require!(!above.is_final, SupertypeFinal, "type {index} extends the final type {supertype}");
        let matches = types.composite_matches(defined, above);
        require!(matches, SupertypeMismatch, "type {index} does not match its supertype {supertype}", unmatched: types.unmatched_parts(defined, above));
        require!(
            clauses_match(types, defined, above),
            SupertypeMismatch,
            "the descriptors of type {index} and its supertype {supertype} do not match"
        );
        context.limits.check(Limit::SubtypeDepth, defined.depth.into())?;
    }
    Ok(())
}

/// Checks the descriptor clauses of type `index`. It is in the last group, which begins with type `first`.
fn check_clauses(types: &DefinedTypes, index: u32, first: u32) -> Result<()> {
    let defined = types.get(index)?;
    require!(
        defined.kind == Kind::Struct,
        DescriptorPair,
        "type {index} has or is a descriptor, so it must be a struct"
    );
    let Clauses { describes, descriptor } = types.clauses(defined);
    for (described, descriptor) in describes.map(|it| (it, index)).into_iter().chain(descriptor.map(|it| (index, it))) {
        let (lower, upper) = (types.clauses(types.get(described)?), types.clauses(types.get(descriptor)?));
        let is_pair = lower.descriptor == Some(descriptor) && upper.describes == Some(described);
        require!(
            is_pair && (first..descriptor).contains(&described),
            DescriptorPair,
            "type {descriptor} cannot be the descriptor of type {described}"
        );
    }
    Ok(())
}

/// Returns whether the descriptor clauses of `sub` match those of `sup`. A subtype may add a descriptor. Apart from
/// that, each of its clauses must name a direct subtype of the type in its supertype's clause.
fn clauses_match(types: &DefinedTypes, sub: &Defined, sup: &Defined) -> bool {
    let (sub, sup) = (types.clauses(sub), types.clauses(sup));
    let above = |index: Option<u32>| index.map(|index| types.all[index as usize].supertype);
    above(sub.describes) == sup.describes.map(Some)
        && (sup.descriptor.is_none() || above(sub.descriptor) == Some(sup.descriptor))
}
