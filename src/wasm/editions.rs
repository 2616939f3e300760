//! The feature checks beyond instructions: which types a module may use, and the rules of older editions of the
//! specification.

use super::context::Context;
use super::error::{Error, Result};
use super::features::{Feature, Features};
use super::ops::{Class, Op, OpSet};
use super::rule::Rule;
use super::types::{Heap, TableType, ValType};

/// A rule that an older edition has, but that a validator of today's specification does not enforce under any features.
/// Rules on which a specification and its reference interpreter disagree are listed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relaxation {
    LongReferenceType,
    NonNullException,
    MemoryIndex,
    TableIndex,
    SegmentFlags,
    BranchLabels,
    /// An offset reads a global that the module defines. The text of Wasm 1.0 allows that, and its interpreter does
    /// not.
    DefinedGlobalInOffset,
    /// The interpreter of Wasm 2.0 keeps only the low 32 bits of a block's type index, while the text keeps all 33.
    WrappedTypeIndex,
    /// The interpreter of stack switching lets a tag with results be thrown and caught, and its explainer does not.
    ExceptionResults,
    /// The interpreter of stack switching does not compare the results of a switch handler's tag with the
    /// continuation's.
    SwitchResults,
    /// Both proposals for exceptions have tags, but most tools enable tags only with the newer one.
    LegacyTags,
}

impl Relaxation {
    /// Returns the reason to give for an abstention. These strings are stable.
    pub fn reason(self) -> &'static str {
        match self {
            Relaxation::LongReferenceType => "editions differ: long form of a reference type",
            Relaxation::NonNullException => "editions differ: non-null exception reference",
            Relaxation::MemoryIndex => "editions differ: padded memory index",
            Relaxation::TableIndex => "editions differ: padded table index",
            Relaxation::SegmentFlags => "editions differ: flags of a segment",
            Relaxation::BranchLabels => "editions differ: br_table with labels of different types",
            Relaxation::DefinedGlobalInOffset => "document and interpreter differ: defined global in an offset",
            Relaxation::WrappedTypeIndex => "document and interpreter differ: negative type index",
            Relaxation::ExceptionResults => "document and interpreter differ: exception tag with results",
            Relaxation::SwitchResults => "document and interpreter differ: results of a switch handler",
            Relaxation::LegacyTags => "tools differ: tags with only the legacy exceptions",
        }
    }
}

/// With these, every value type can be written in every form.
const EVERY_TYPE: Features = Features::NONE
    .with(Feature::Simd)
    .with(Feature::ReferenceTypes)
    .with(Feature::Exceptions)
    .with(Feature::FunctionReferences)
    .with(Feature::Gc);

impl Features {
    #[inline]
    pub(super) fn has_every_type(self) -> bool {
        self.contains(EVERY_TYPE)
    }

    #[inline]
    pub(super) fn need(self, feature: Feature, what: &'static str) -> Result<()> {
        if self.has(feature) { Ok(()) } else { Err(Error::needs(Rule::Feature, what, feature)) }
    }

    /// Like `need`, for a rule that `feature` relaxed.
    #[inline]
    pub(super) fn need_relaxed(self, feature: Feature, what: &'static str, relaxation: Relaxation) -> Result<()> {
        if self.is_relaxed() { Ok(()) } else { self.need(feature, what).map_err(|error| error.relaxed_by(relaxation)) }
    }

    pub(super) fn need_tags(self, what: &'static str) -> Result<()> {
        if self.has(Feature::LegacyExceptions) {
            self.need_relaxed(Feature::Exceptions, what, Relaxation::LegacyTags)
        } else {
            self.need(Feature::Exceptions, what)
        }
    }

    /// Fails with `error`, marked with `relaxation`, unless relaxations are allowed.
    pub(super) fn unless_relaxed(self, relaxation: Relaxation, error: Error) -> Result<()> {
        if self.is_relaxed() { Ok(()) } else { Err(error.relaxed_by(relaxation)) }
    }

    /// Fails unless the features that `op` needs are on.
    #[inline]
    pub(super) fn need_op(self, op: &Op) -> Result<()> {
        if self.contains(op.needs) { Ok(()) } else { self.without_features_of(op) }
    }

    #[cold]
    fn without_features_of(self, op: &Op) -> Result<()> {
        if op.class == Class::Throw {
            return self.need_tags(op.name);
        }
        let is_float = op.needs.has(Feature::Floats) && self.with(Feature::Floats).contains(op.needs);
        Err(Error::needs(Rule::Feature, op.name, op.feature.filter(|_| !is_float).unwrap_or(Feature::Floats)))
    }

    /// Fails unless typed function references are on. No specification has `gc` without them, so `gc` alone allows them
    /// too.
    #[inline]
    pub(super) fn need_typed_references(self, what: &'static str, relaxation: Relaxation) -> Result<()> {
        if self.has(Feature::Gc) { Ok(()) } else { self.need_relaxed(Feature::FunctionReferences, what, relaxation) }
    }

    /// Fails unless the features that `ty` needs are on. It does not check that a type index is in range, nor that a
    /// draft proposal is on.
    #[inline]
    pub(crate) fn need_type(self, ty: ValType) -> Result<()> {
        if self.has_every_type() { Ok(()) } else { self.need_features_of(ty) }
    }

    fn need_features_of(self, ty: ValType) -> Result<()> {
        let Some(heap) = ty.heap() else {
            return match ty {
                ValType::V128 => self.need(Feature::Simd, "v128"),
                ValType::F32 | ValType::F64 => self.need(Feature::Floats, "a floating-point type"),
                _ => Ok(()),
            };
        };
        self.need(Feature::ReferenceTypes, "a reference type")?;
        if heap.index().is_none() && heap != Heap::FUNC && heap != Heap::EXN {
            self.need(Feature::GcTypes, "this heap type")?;
        }
        match heap {
            Heap::CONT | Heap::NOCONT => Ok(()),
            Heap::FUNC | Heap::EXTERN if ty.is_nullable() => Ok(()),
            Heap::FUNC | Heap::EXTERN => self.need(Feature::FunctionReferences, "a non-null reference"),
            Heap::EXN | Heap::NOEXN => {
                self.need(Feature::Exceptions, "an exception reference")?;
                if ty.is_nullable() {
                    return Ok(());
                }
                self.need_typed_references("a non-null reference", Relaxation::NonNullException)
            }
            _ if self.has(Feature::Gc) => Ok(()),
            _ if heap.index().is_some() => self.need(Feature::FunctionReferences, "a reference to a defined type"),
            _ => self.need(Feature::Gc, "this heap type"),
        }
    }
}

/// Returns the reason why an engine may refuse a valid module with these declarations and these `dead` instructions, or
/// `None` if no disputed rule applies.
pub(super) fn disputed(context: &Context, dead: &OpSet) -> Option<&'static str> {
    let (features, types) = (context.features, &context.types);
    // The interpreter of Wasm 1.0 treats a table's size as a signed integer.
    let is_large = |table: &TableType| table.maximum.unwrap_or(table.minimum) >= 1 << 31;
    if features.is_within(Features::WASM1) && context.tables.iter().any(is_large) {
        return Some("document and interpreter differ: table of 2^31 elements or more");
    }
    // wasmparser forbids only the instructions that give a float, and so not `unreachable i32.trunc_f32_s`.
    let takes_float = |op: &Op| op.inputs.iter().any(|&ty| ty == ValType::F32 || ty == ValType::F64);
    if !features.has(Feature::Floats) && dead.iter().any(takes_float) {
        return Some("no specification says: conversion from a float without floats");
    }
    types.all.iter().find_map(|defined| {
        let descriptor = types.descriptor(defined)?;
        if descriptor.is_final != defined.is_final {
            return Some("revisions differ: a type and its descriptor, of which one is final");
        }
        let above = &types.all[defined.supertype? as usize];
        types.descriptor(above).is_none().then_some("revisions differ: a descriptor that the supertype lacks")
    })
}
