//! The tiny modules that show whether an engine has a feature.

use crate::wasm::{Feature, Features};

/// The fields of modules that are valid only with `feature`, and that can be instantiated.
///
/// They use different parts of the proposal, so that one bug costs one of them. The first uses its late additions,
/// which early implementations lack.
pub(in crate::engines) fn for_feature(feature: Feature) -> &'static [&'static str] {
    match feature {
        Feature::MutableGlobal => &[
            r#"(global (export "g") (mut i32) i32.const 0)"#,
            r#"(global (export "g") (mut f64) f64.const 0)"#,
            r#"(import "m" "g" (global (mut i32)))"#,
        ],
        Feature::SignExtension => &[
            "(func i32.const 0 i32.extend8_s drop)",
            "(func i32.const 0 i32.extend16_s drop)",
            "(func i64.const 0 i64.extend8_s drop)",
            "(func i64.const 0 i64.extend16_s drop)",
            "(func i64.const 0 i64.extend32_s drop)",
        ],
        Feature::SaturatingFloatToInt => &[
            "(func f32.const 0 i32.trunc_sat_f32_s drop)",
            "(func f64.const 0 i32.trunc_sat_f64_u drop)",
            "(func f32.const 0 i64.trunc_sat_f32_u drop)",
            "(func f64.const 0 i64.trunc_sat_f64_s drop)",
        ],
        Feature::MultiValue => &[
            "(func (result i32 i32) i32.const 0 block (param i32) (result i32 i32) i32.const 0 end)",
            "(func (result i32 i64) i32.const 0 i64.const 0)",
            "(func block (result i32 i32) i32.const 0 i32.const 0 end drop drop)",
            "(func i32.const 0 loop (param i32) drop end)",
        ],
        Feature::BulkMemory => &[
            r#"(memory 1) (data "") (func data.drop 0 i32.const 0 i32.const 0 i32.const 0 memory.fill)"#,
            "(memory 1) (func i32.const 0 i32.const 0 i32.const 0 memory.copy)",
            "(memory 1) (func i32.const 0 i32.const 0 i32.const 0 memory.fill)",
            r#"(memory 1) (data "") (func i32.const 0 i32.const 0 i32.const 0 memory.init 0)"#,
            "(table 1 funcref) (func i32.const 0 i32.const 0 i32.const 0 table.copy)",
            "(table 1 funcref) (elem func 0) (func i32.const 0 i32.const 0 i32.const 0 table.init 0)",
        ],
        Feature::ReferenceTypes => &[
            "(table 1 funcref) (table 1 externref) (func i32.const 0 table.get 1 drop)",
            "(func (param externref))",
            "(func ref.null func ref.is_null drop)",
            "(table 1 funcref) (table 1 funcref)",
            "(table 1 funcref) (func table.size 0 drop)",
            "(func i32.const 0 i32.const 0 i32.const 0 select (result i32) drop)",
        ],
        Feature::Simd => &[
            "(func v128.const i64x2 0 0 i64x2.abs drop)",
            "(func i32.const 0 i32x4.splat drop)",
            "(func (param v128) (result f32) local.get 0 f32x4.extract_lane 1)",
            "(memory 1) (func i32.const 0 v128.load drop)",
            "(func (param v128) (result v128) local.get 0 local.get 0 i8x16.add)",
        ],
        Feature::TailCall => &[
            "(func return_call 0)",
            "(table 1 funcref) (func i32.const 0 return_call_indirect)",
            "(func (param i32) (result i32) local.get 0 return_call 0)",
        ],
        Feature::ExtendedConst => &[
            "(global i32 i32.const 1 i32.const 2 i32.add)",
            "(global i64 i64.const 1 i64.const 2 i64.mul)",
            r#"(memory 1) (data (offset i32.const 2 i32.const 1 i32.sub) "")"#,
            "(table 2 funcref) (func) (elem (offset i32.const 1 i32.const 1 i32.mul) 0)",
        ],
        Feature::MultiMemory => &[
            "(memory 1) (memory 1) (func i32.const 0 i32.load 1 drop)",
            "(memory 1) (memory 1)",
            "(memory 1) (memory 1) (func memory.size 1 drop)",
            "(memory 1) (memory 1) (func i32.const 0 i32.const 0 i32.store 1)",
        ],
        Feature::Memory64 => &[
            "(memory i64 1) (table i64 1 funcref) (func i64.const 0 i32.load drop i64.const 0 call_indirect)",
            "(memory i64 1)",
            "(memory i64 1) (func i64.const 0 i32.load drop)",
            "(memory i64 1 2) (func (result i64) i64.const 0 memory.grow)",
            "(table i64 1 funcref)",
        ],
        Feature::RelaxedSimd => &[
            "(func (param v128) local.get 0 local.get 0 i16x8.relaxed_dot_i8x16_i7x16_s drop)",
            "(func (param v128) local.get 0 local.get 0 i8x16.relaxed_swizzle drop)",
            "(func (param v128) local.get 0 local.get 0 local.get 0 f32x4.relaxed_madd drop)",
            "(func (param v128) local.get 0 i32x4.relaxed_trunc_f32x4_s drop)",
        ],
        Feature::Exceptions => &[
            "(tag) (func block (result exnref) try_table (catch_all_ref 0) throw 0 end return end throw_ref)",
            "(func try_table end)",
            "(tag) (func try_table (catch 0 0) throw 0 end)",
            "(func (param exnref) local.get 0 throw_ref)",
        ],
        Feature::FunctionReferences => &[
            "(type (func)) (table 1 (ref 0) ref.func 0) (func (type 0))
             (func (param (ref null 0)) (local (ref 0))
               local.get 0 br_on_null 0 ref.as_non_null local.tee 1 call_ref 0)",
            "(type (func)) (func (param (ref null 0)) local.get 0 call_ref 0)",
            "(func (param funcref) local.get 0 ref.as_non_null drop)",
            "(func (param externref) local.get 0 br_on_null 0 drop)",
            "(func (param (ref func)))",
        ],
        Feature::Gc => &[
            "(rec (type (sub (struct))) (type (sub final 0 (struct (field i8)))) (type (array (mut i31ref))))
             (func (result anyref)
               i32.const 0 array.new_default 2 drop struct.new_default 1 br_on_cast 0 anyref (ref 0))",
            "(type (struct (field i32))) (func i32.const 0 struct.new 0 struct.get 0 0 drop)",
            "(type (array i8)) (func i32.const 0 array.new_default 0 array.len drop)",
            "(func i32.const 0 ref.i31 i31.get_s drop)",
            "(func (param anyref) local.get 0 ref.test (ref eq) drop)",
        ],
        Feature::Threads => &[
            "(memory 1 1 shared) (func i32.const 0 i32.atomic.load drop atomic.fence)",
            "(memory 0 2 shared)",
            "(memory 1) (func i32.const 0 i64.const 0 i64.atomic.rmw.add drop)",
            "(memory 1 2 shared) (func i32.const 0 i32.const 0 memory.atomic.notify drop)",
        ],
        Feature::LegacyExceptions => &[
            "(tag) (func try try throw 0 delegate 0 catch 0 rethrow 0 catch_all end)",
            "(func try catch_all end)",
            "(tag) (func try throw 0 catch 0 end)",
            "(func try delegate 0)",
        ],
        Feature::WideArithmetic => &[
            "(func i64.const 0 i64.const 0 i64.mul_wide_s drop drop)",
            "(func i64.const 0 i64.const 0 i64.mul_wide_u drop drop)",
            "(func i64.const 0 i64.const 0 i64.const 0 i64.const 0 i64.add128 drop drop)",
            "(func i64.const 0 i64.const 0 i64.const 0 i64.const 0 i64.sub128 drop drop)",
        ],
        Feature::CustomPageSizes => &[
            "(memory 1 (pagesize 1))",
            "(memory 1 2 (pagesize 65536))",
            "(memory 70000 (pagesize 1)) (func memory.size drop)",
        ],
        // Parts of the above are not probed on their own.
        Feature::BulkMemoryOpt | Feature::CallIndirectOverlong | Feature::Floats | Feature::GcTypes => &[],
        Feature::CompactImports => &[
            r#"(import "m" (item "a") (item "b") (func))"#,
            r#"(import "m" (item "a" (func)) (item "b" (global i32)))"#,
        ],
        Feature::StackSwitching => &[
            "(type (func)) (type (cont 0)) (tag)
             (func (result (ref 1)) ref.null 0 cont.new 1 cont.bind 1 1 resume_throw 1 0 (on 0 0) unreachable)",
            "(type (func)) (type (cont 0)) (func ref.null 1 resume 1)",
            "(tag (result i32)) (func suspend 0 drop)",
            "(func (param contref nullcontref))",
        ],
        Feature::CustomDescriptors => &[
            "(rec (type (descriptor 1) (struct)) (type (describes 0) (struct)))
             (func struct.new 1 struct.new_desc 0 ref.null none ref.cast_desc_eq (ref 0) ref.get_desc 0 drop)",
            "(rec (type (descriptor 1) (struct)) (type (describes 0) (struct)))",
            "(type (struct)) (func (result (ref (exact 0))) struct.new 0)",
            "(type (func)) (func (param (ref null (exact 0))))",
        ],
        Feature::AcquireReleaseAtomics => &[
            "(memory 1 1 shared) (func i32.const 0 i32.const 0 i32.atomic.rmw.add acqrel drop atomic.fence acqrel)",
            "(memory 1 1 shared) (func i32.const 0 i32.atomic.load acqrel drop)",
            "(memory 1 1 shared) (func i32.const 0 i32.const 0 i32.atomic.store acqrel)",
            "(func pause)",
        ],
    }
}

/// A draft, and a part of the name of an engine's flag for it.
const DRAFT_FLAGS: &[(Feature, &str)] = &[
    (Feature::CompactImports, "compact-imports"),
    (Feature::StackSwitching, "stack-switching"),
    (Feature::StackSwitching, "wasmfx"),
    (Feature::CustomDescriptors, "custom-descriptors"),
    (Feature::AcquireReleaseAtomics, "acquire-release"),
];

/// The features to probe in an engine with these configured arguments. A draft is one only if they name its flag.
pub(super) fn candidates(args: &[String]) -> Features {
    let is_named = |word: &str| args.iter().any(|arg| arg.replace('_', "-").contains(word));
    DRAFT_FLAGS.iter().filter(|(_, word)| is_named(word)).fold(Features::ALL, |all, &(draft, _)| all.with(draft))
}

/// Valid modules that cannot be instantiated, each with what an engine that refuses it does. Some engines look for an
/// import only where it is used.
pub(super) const NOT_INSTANTIABLE: &[(&str, &str)] = &[
    ("resolves imported functions", r#"(import "unknown" "f" (func))"#),
    ("resolves imported functions", r#"(import "unknown" "f" (func)) (func (export "f") call 0)"#),
    (
        "resolves imported functions",
        r#"(import "unknown" "f" (func)) (table 1 funcref) (elem (i32.const 0) 0) (start 0)"#,
    ),
    ("resolves imported globals", r#"(import "unknown" "g" (global i32))"#),
    (
        "resolves imported globals",
        r#"(import "unknown" "g" (global i32)) (global i32 global.get 0) (func global.get 0 drop)"#,
    ),
    ("resolves imported memories", r#"(import "unknown" "m" (memory 1))"#),
    (
        "resolves imported memories",
        r#"(import "unknown" "m" (memory 1)) (data (i32.const 0) "a") (func memory.size drop)"#,
    ),
    ("resolves imported tables", r#"(import "unknown" "t" (table 1 funcref))"#),
    (
        "resolves imported tables",
        r#"(import "unknown" "t" (table 1 funcref)) (elem (i32.const 0) 0) (func i32.const 0 call_indirect)"#,
    ),
    ("runs the start function", "(func unreachable) (start 0)"),
    ("copies data segments", r#"(memory 0) (data (i32.const 1) "a")"#),
    ("copies element segments", "(table 0 funcref) (func) (elem (i32.const 1) 0)"),
];

/// Plainly invalid modules. No `abstain` phrase should match what an engine says of them.
pub(super) const INVALID: &[&str] =
    &["(func (result i32) i64.const 0)", "(func call 1)", "(func local.get 0 drop)", "(memory 2 1)"];

pub(in crate::engines) fn assemble(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).expect("a probe is well-formed text")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wasm::Validator;

    fn is_valid(fields: &str, features: Features) -> bool {
        Validator::new(features).validate(&assemble(fields)).is_ok()
    }

    #[test]
    fn a_module_needs_its_feature_and_no_unrelated_one() {
        for feature in Features::KNOWN.iter() {
            // Tags and `throw` come with the newer proposal.
            let base = if feature == Feature::LegacyExceptions { Feature::Exceptions } else { feature };
            let is_needed = |&other: &Feature| other == feature || !Features::KNOWN.without(other).coherent().has(base);
            let least: Features = Features::KNOWN.iter().filter(is_needed).collect();
            for fields in for_feature(feature) {
                assert!(is_valid(fields, least), "{fields} under {least}");
                assert!(!is_valid(fields, Features::KNOWN.without(feature).coherent()), "{fields}");
            }
        }
    }

    #[test]
    fn the_other_modules_are_as_they_claim_in_every_edition() {
        for features in [Features::NONE, Features::WASM2, Features::ALL] {
            assert!(NOT_INSTANTIABLE.iter().all(|(_, fields)| is_valid(fields, features)));
            assert!(INVALID.iter().all(|fields| !is_valid(fields, features)));
        }
    }
}
