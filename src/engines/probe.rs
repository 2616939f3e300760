//! Tiny modules that show whether an engine works, and which features it has.

use std::sync::Arc;

use anyhow::Result;

use crate::case::Dialect;
use crate::oracle::{Engine, Input, Start, Support, Verdict};
use crate::wasm::{Feature, Features};

/// The features whose witnesses an engine accepts.
pub(super) fn features(start: &Start) -> Result<Features> {
    let witnesses = Features::ALL.iter().map(witness).collect::<Result<Vec<_>>>()?;
    let inputs: Vec<_> = witnesses.iter().map(|bytes| Input { bytes, dialect: Dialect::Wasm(Features::ALL) }).collect();
    let verdicts = start()?.ask(&inputs, &Default::default()).into_iter().map(|answer| answer.verdict);
    let accepted = Features::ALL.iter().zip(verdicts).filter(|(_, verdict)| *verdict == Verdict::Accept);
    Ok(accepted.map(|(feature, _)| feature).collect())
}

/// An external engine that is a family of its own, with the features that probing finds.
pub(super) fn engine(name: &str, version: String, start: Arc<Start>) -> Result<Engine> {
    let support = Support::Probed(features(&*start)?);
    Ok(Engine { name: name.to_owned(), family: name.to_owned(), version, support, in_process: false, start })
}

/// A module that is valid only with `feature`. It uses the proposal's late additions, which early implementations lack.
pub(super) fn witness(feature: Feature) -> Result<Vec<u8>> {
    let fields = match feature {
        Feature::MutableGlobal => r#"(import "m" "g" (global (mut i32)))"#,
        Feature::SignExtension => "(func i32.const 0 i32.extend8_s drop)",
        Feature::SaturatingFloatToInt => "(func f32.const 0 i32.trunc_sat_f32_s drop)",
        Feature::MultiValue => "(func (result i32 i32) i32.const 0 block (param i32) (result i32 i32) i32.const 0 end)",
        Feature::BulkMemory => {
            r#"(memory 1) (data "") (func data.drop 0 i32.const 0 i32.const 0 i32.const 0 memory.fill)"#
        }
        Feature::ReferenceTypes => "(table 1 funcref) (table 1 externref) (func i32.const 0 table.get 1 drop)",
        Feature::Simd => "(func v128.const i64x2 0 0 i64x2.abs drop)",
        Feature::TailCall => "(func return_call 0)",
        Feature::ExtendedConst => "(global i32 i32.const 1 i32.const 2 i32.add)",
        Feature::MultiMemory => "(memory 1) (memory 1) (func i32.const 0 i32.load 1 drop)",
        Feature::Memory64 => {
            "(memory i64 1) (table i64 1 funcref) (func i64.const 0 i32.load drop i64.const 0 call_indirect)"
        }
        Feature::RelaxedSimd => "(func (param v128) local.get 0 local.get 0 i16x8.relaxed_dot_i8x16_i7x16_s drop)",
        Feature::Exceptions => {
            "(tag) (func block (result exnref) try_table (catch_all_ref 0) throw 0 end return end throw_ref)"
        }
        Feature::FunctionReferences => {
            "(type (func)) (table 1 (ref 0) ref.func 0) (func (type 0))
             (func (param (ref null 0)) (local (ref 0))
               local.get 0 br_on_null 0 ref.as_non_null local.tee 1 call_ref 0)"
        }
        Feature::Gc => {
            "(rec (type (sub (struct))) (type (sub final 0 (struct (field i8)))) (type (array (mut i31ref))))
             (func (result anyref)
               i32.const 0 array.new_default 2 drop struct.new_default 1 br_on_cast 0 anyref (ref 0))"
        }
        Feature::Threads => "(memory 1 1 shared) (func i32.const 0 i32.atomic.load drop atomic.fence)",
        Feature::LegacyExceptions => "(tag) (func try try throw 0 delegate 0 catch 0 rethrow 0 catch_all end)",
        Feature::WideArithmetic => "(func (result i64 i64) i64.const 0 i64.const 0 i64.mul_wide_s)",
        Feature::CustomPageSizes => "(memory 1 (pagesize 1))",
    };
    Ok(wat::parse_str(format!("(module {fields})"))?)
}
