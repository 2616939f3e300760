//! Every public item of release 0.1.0, with its signature. A change that breaks a user's program stops this from compiling.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use wasm_verdict::spirv;
use wasm_verdict::wasm::*;

/// Holds each of the types to all of the bounds.
macro_rules! implement {
    ($($ty:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$ty>();)+
    }};
}

#[test]
fn types_keep_their_traits() {
    implement!(Feature, Features, ErrorKind, ValType, spirv::TargetEnv => Copy + Debug + Eq + Hash + Send + Sync);
    implement!(Feature, Features, ValType, spirv::TargetEnv, spirv::Requirements => Display);
    implement!(Feature => Ord);
    implement!(Features => Default + FromStr<Err = UnknownFeature> + FromIterator<Feature>);
    implement!(spirv::TargetEnv => Default + FromStr<Err = spirv::UnknownName>);
    implement!(Error, UnknownFeature, UnknownLimit => StdError + Clone + Send + Sync + UnwindSafe + 'static);
    implement!(spirv::Error, spirv::UnknownName => StdError + Clone + Eq + Send + Sync + 'static);
    implement!(Limits, spirv::Limits, spirv::Report => Clone + Debug + Default + Eq + Send + Sync);
    implement!(spirv::Requirements => Clone + Debug + Eq + Send + Sync);
    implement!(Import<'_>, Export<'_>, ExternType<'_>, FuncType<'_> => Copy + Debug + Eq + Send + Sync);
    implement!(TableType, MemoryType, GlobalType => Copy + Debug + Eq + Send + Sync);
    implement!(ModuleType<'_> => Copy + Debug + Send + Sync);
    implement!(Validator => Debug + Default + Send + Sync + UnwindSafe + RefUnwindSafe);
}

#[test]
fn functions_keep_their_signatures() {
    type Validate = for<'a> fn(&'a mut Validator, &'a [u8]) -> Result<ModuleType<'a>, Error>;
    let _: fn(Features) -> Validator = Validator::new;
    let _: fn(Validator, Limits) -> Validator = Validator::with_limits;
    let _: fn(Validator, usize) -> Validator = Validator::with_jobs;
    let _: fn(&mut Validator, Features) = Validator::set_features;
    let _: Validate = Validator::validate;
    let _: fn(&mut Validator, &[u8]) -> Result<(), Error> = Validator::decode;
    let _: fn(&[u8]) -> Result<Features, Error> = needed_features;
    let _: fn(&mut Limits, &str, u64) -> Result<(), UnknownLimit> = Limits::set;
    let _: [fn(ValType) -> bool; 2] = [ValType::is_reference, ValType::is_nullable];
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> &'static str = Error::rule;
    let _: fn(&Error) -> usize = Error::offset;
    let _: fn(&Error) -> Option<u32> = Error::function;
    let _: fn(&Error) -> Option<&'static str> = Error::instruction;
    let _: [fn(&Error) -> Option<ValType>; 2] = [Error::expected, Error::found];
    let _: fn(&Error) -> bool = Error::in_dead_code;
    let _: fn(&Error) -> String = Error::message;

    let _: fn(&[u8]) -> bool = spirv::is_spirv;
    let _: fn(&[u8]) -> Result<(), spirv::Error> = spirv::decode;
    let _: fn(&[u8], spirv::TargetEnv, &spirv::Limits) -> Result<spirv::Report, spirv::Error> = spirv::check;
    let _: fn(&[u8]) -> Result<spirv::Requirements, spirv::Error> = spirv::requirements;
    let _: fn(&spirv::Report) -> &[String] = spirv::Report::warnings;
    let _: fn(&mut spirv::Limits, &str, u64) -> Result<(), spirv::UnknownName> = spirv::Limits::set;
    let _: [fn(&spirv::Error) -> &'static str; 2] = [spirv::Error::rule, spirv::Error::verdict];
    let _: fn(&spirv::Error) -> usize = spirv::Error::offset;
    let _: fn(&spirv::Error) -> Option<usize> = spirv::Error::instruction_index;
    let _: fn(&spirv::Error) -> Option<&'static str> = spirv::Error::instruction_name;
    let _: fn(&spirv::Error) -> &str = spirv::Error::message;
    let environments = [spirv::TargetEnv::Universal, spirv::TargetEnv::Vulkan];
    assert_eq!(environments.map(|env| env.to_string()), ["universal", "vulkan"]);

    // It is exhaustive, so it can gain no variant.
    let kinds = [ErrorKind::Malformed, ErrorKind::Invalid, ErrorKind::OverLimit];
    let names = kinds.map(|kind @ (ErrorKind::Malformed | ErrorKind::Invalid | ErrorKind::OverLimit)| kind.name());
    assert_eq!(names, ["malformed", "invalid", "over-limit"]);
}

#[test]
fn features_keep_their_names_and_sets() {
    use Feature::*;
    let features =
        [
            &[
                MutableGlobal,
                SignExtension,
                SaturatingFloatToInt,
                MultiValue,
                BulkMemory,
                ReferenceTypes,
                Simd,
                TailCall,
            ][..],
            &[ExtendedConst, MultiMemory, Memory64, RelaxedSimd, Exceptions, FunctionReferences, Gc, Threads],
            &[LegacyExceptions, WideArithmetic, CustomPageSizes],
        ]
        .concat();
    let names = "mutable-global,sign-extension,saturating-float-to-int,multi-value,bulk-memory,reference-types,simd,\
                 tail-call,extended-const,multi-memory,memory64,relaxed-simd,exceptions,function-references,gc,threads,\
                 legacy-exceptions,wide-arithmetic,custom-page-sizes";
    assert_eq!(features.iter().map(|feature| feature.name()).collect::<Vec<_>>().join(","), names);
    let sets = [Features::NONE, Features::WASM1, Features::WASM2, Features::WASM3, Features::BROWSER];
    assert_eq!(sets, [0, 1, 7, 15, 17].map(|count| features[..count].iter().copied().collect()));
    assert!(Features::ALL.contains(features.iter().copied().collect()));
    assert_eq!(Features::WASM2.iter().rev().clone().next(), Some(Simd));
    const SET: Features = Features::WASM2.with(Gc).without(Simd).intersection(Features::WASM3);
    const _: () = assert!(SET.has(Gc) && SET.contains(Features::WASM1) && !Gc.name().is_empty());
}

#[test]
fn the_type_of_a_module_keeps_its_fields() {
    // Imports of a function, a table, a memory, a global and a tag, and an export of the function.
    let module = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x1a\x05\0\0\0\0\0\0\x01\x70\0\x01\0\0\x02\0\x02\
                   \0\0\x03\x7b\x01\0\0\x04\0\0\x07\x05\x01\x01f\0\0";
    let mut validator = Validator::new(Features::WASM3);
    let ty = validator.validate(module).unwrap();
    assert_eq!((ty.imports().len(), ty.exports().len()), (5, 1));
    let Export { name, ty: exported, .. } = ty.exports().next().unwrap();
    assert!(name == "f" && matches!(exported, ExternType::Func(_)));
    for Import { module, name, ty, .. } in ty.imports() {
        assert_eq!([module, name], ["", ""]);
        match ty {
            ExternType::Func(ty) | ExternType::Tag(ty) => {
                assert_eq!((ty.index, ty.params, ty.results), (0u32, &[][..] as &[ValType], &[][..] as &[ValType]));
            }
            ExternType::Table(TableType { address, element, minimum, maximum, .. }) => {
                assert_eq!(
                    (address, element.is_reference(), minimum, maximum),
                    (ValType::I32, true, 1u64, None::<u64>)
                );
            }
            ExternType::Memory(MemoryType { address, minimum, maximum, shared, page_size_log2, .. }) => {
                assert_eq!((address, minimum, maximum), (ValType::I32, 2u64, None::<u64>));
                assert_eq!((shared, page_size_log2), (false, None::<u32>));
            }
            ExternType::Global(GlobalType { value, mutable, .. }) => {
                assert_eq!((value, mutable), (ValType::V128, true))
            }
            other => panic!("{other:?}"),
        }
    }
    assert_eq!([ValType::I64, ValType::F32, ValType::F64].map(|ty| ty.to_string()), ["i64", "f32", "f64"]);
}

#[test]
#[cfg(feature = "pipeline")]
fn oracles_and_fuzz_targets_keep_their_items() {
    use std::path::Path;
    use std::process::ExitCode;

    use wasm_verdict::fuzzing::{Session, Target, mutate};
    use wasm_verdict::oracle::{Engine, Input, Oracle, Verdict};

    /// It has the one required method, and need not be `Send`.
    struct Mine(std::rc::Rc<()>);

    impl Oracle for Mine {
        fn judge(&mut self, input: Input<'_>) -> Verdict {
            let _: (&[u8], Features, &()) = (input.bytes(), input.features(), &self.0);
            let failures = [Verdict::Reject, Verdict::Abstain, Verdict::Crash].map(|verdict| verdict(String::new()));
            failures.into_iter().chain([Verdict::Timeout]).next().unwrap_or(Verdict::Accept)
        }
    }

    implement!(Input<'_>, Target => Copy + Debug + Send + Sync);
    implement!(Verdict, Target => Clone + Debug + Eq + Send + Sync);
    implement!(Engine => Clone + Debug + Send + Sync);
    let _: fn(&mut Mine, &[Input<'_>]) -> Vec<Verdict> = Oracle::judge_batch;
    let _: Box<dyn Oracle> = Box::new(Mine(().into()));
    let engine = Engine::new("mine", String::from("1"), Features::WASM2, || Mine(().into()));
    assert!(format!("{engine:?}").contains("mine"));
    let _: fn(Vec<Engine>) -> ExitCode = wasm_verdict::main_with;
    let _: fn([Engine; 1]) -> ExitCode = wasm_verdict::main_with;

    let _: fn(Target, &Path, &[&str]) -> anyhow::Result<Session> = Session::start;
    let _: fn(&mut Session, &[u8]) = Session::run;
    let _: fn(Target, &[u8]) -> String = Target::describe;
    let _: fn(&[u8], u32) -> Option<Vec<u8>> = mutate;
    use Target::*;
    let names = [Smith, DeadCode, Bytes, Tree, Mutate, Laws, Spirv, WasmtimeCompile].map(|target| target.to_string());
    assert_eq!(names.join(" "), "smith dead_code bytes tree mutate laws spirv wasmtime_compile");
}
