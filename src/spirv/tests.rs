//! An accepted and a refused module for each rule, and what the other SPIR-V tests share.

use std::collections::BTreeSet;

use arbitrary::Unstructured;

use super::text::assemble;
use super::*;
use crate::case::Case;
use crate::format::Dialect;

/// At least `count` cases of the generator.
pub(crate) fn generated(seed: u64, count: usize) -> Vec<Case> {
    let (mut rng, mut choices, mut cases) = (fastrand::Rng::with_seed(seed), [0; 128], Vec::new());
    while cases.len() < count {
        rng.fill(&mut choices);
        crate::generate::spirv::generate(&mut Unstructured::new(&choices), &[], &mut cases);
    }
    cases
}

pub(crate) fn check_case(case: &Case) -> Result<Report, Error> {
    let Dialect::Spirv(env) = case.dialect else { panic!("not a SPIR-V case") };
    check(&case.bytes, env, &Limits::default())
}

/// Assembles lines that are set apart by ` / `.
fn module(source: &str) -> Vec<u8> {
    assemble(&source.replace(" / ", "\n")).unwrap()
}

fn outcome(source: &str) -> Result<Report, Error> {
    let mut limits = Limits::default();
    limits.set("id-bound", 100).unwrap();
    for name in ["struct-members", "struct-depth", "switch-pairs", "local-variables", "global-variables"] {
        limits.set(name, 2).unwrap();
    }
    check(&module(source), TargetEnv::Universal, &limits)
}

/// A rule, a module with a gap, what fills it to pass, and what fills it to break the rule.
#[rustfmt::skip]
const PAIRS: &[(&str, &str, &str, &str)] = &[
    ("bad-magic", "; Header: none / ? !0x10000 !0 !1 !0", "!0x07230203", "!0x07230204"),
    ("truncated-module", "; Header: none / !0x07230203 !0x10000 !0 !1 ?", "!0", ""),
    ("truncated-module", "OpNop / ?", "", "; Trailing byte: 0"),
    ("truncated-module", "!0x00020011 ?", "!1", ""),
    ("unknown-version", "; Version: ?", "1.6", "1.7"),
    ("unknown-version", "; Version: ?", "0x00010000", "0x00010001"),
    ("zero-word-count", "?", "!0x00010000", "!0"),
    ("unknown-opcode", "?", "!0x00010000", "!0x0001ffff"),
    ("unknown-opcode", "%2 = OpSpecConstantOp %1 ? %3", "SNegate", "!0xffff"),
    ("unknown-enumerant", "OpCapability ?", "1", "16"),
    ("unknown-enumerant", "OpSelectionMerge %1 ?", "3", "5"),
    ("missing-operand", "OpStore %1 %2 Aligned ?", "4", ""),
    ("missing-operand", "%1 = OpTypeInt 64 0 / %2 = OpConstant %1 ?", "1 0", "1"),
    ("missing-operand", "%1 = OpTypeInt 64 0 / %2 = OpUndef %1 / OpSwitch %2 %3 ? %3", "1 0", "1"),
    ("extra-operand", "%1 = OpTypeInt 32 0 / %2 = OpConstant %1 ?", "1", "1 0"),
    ("unterminated-string", "OpName %1 ?", "!0x00616161", "!0x61616161"),
    ("zero-id", "OpBranch ?", "%1", "%0"),
    ("zero-id", "%2 = OpExtInst %1 ? 1 0", "%3", "%0"),
    ("reserved-opcode", "OpCapability SparseResidency / %2 = OpImageSparseSample?ImplicitLod %1 %3 %4", "", "Proj"),
    ("opcode-capability", "OpCapability ? / OpKill", "Shader", "Kernel"),
    ("opcode-capability", "OpCapability ? / %2 = OpTypeMatrix %1 2", "GeometryStreams", "Linkage"),
    ("opcode-capability", "? / %2 = OpGroupIAddNonUniformAMD %1 %3 Reduce %4", "OpExtension \"SPV_AMD_shader_ballot\"", ""),
    ("opcode-capability", "? / OpSamplerImageAddressingModeNV 32", BINDLESS, ""),
    ("opcode-version", "; Version: ? / %2 = OpCopyLogical %1 %3", "1.4", "1.3"),
    ("opcode-version", "; Version: ? / OpCapability Kernel / %2 = OpLessOrGreater %1 %3 %3", "1.5", "1.6"),
    ("opcode-extension", "; Version: ? / OpCapability Shader / OpTerminateInvocation", "1.6", "1.5"),
    ("opcode-extension", "? / OpDecorateId %1 Restrict", "OpExtension \"SPV_GOOGLE_hlsl_functionality1\"", ""),
    ("operand-capability", "OpCapability ? / OpMemoryModel Logical GLSL450", "Shader", "Matrix"),
    ("operand-capability", "OpCapability Shader / %2 = OpImageFetch %1 %3 %4 Bias|? %5 %6", "Lod", "MinLod"),
    ("operand-capability", "OpDecorate %1 BuiltIn ?", "PointSize", "Position"),
    ("operand-capability", "OpCapability Groups / ? / %2 = OpGroupIAdd %1 %3 Reduce %4", "OpCapability Kernel", ""),
    ("operand-version", "; Version: ? / OpCapability GroupNonUniform", "1.3", "1.2"),
    ("operand-version", "; Version: ? / OpCapability Shader / OpDecorate %1 BufferBlock", "1.3", "1.4"),
    ("operand-extension", "; Version: ? / OpCapability MultiView", "1.3", "1.2"),
    ("operand-extension", "OpCapability MultiView / ? / OpExtension \"SPV_KHR_multiview\"", "", "OpNop"),
    ("id-out-of-bound", "; Bound: ? / %7 = OpTypeVoid", "8", "7"),
    ("memory-model-repeated", "OpCapability Shader / OpMemoryModel 0 1 / ?", "", "OpMemoryModel 0 1"),
    ("sampler-addressing-repeated", "BINDLESS / OpSamplerImageAddressingModeNV 32 / ?", "", "OpSamplerImageAddressingModeNV 32"),
    ("sampler-addressing-width", "BINDLESS / OpSamplerImageAddressingModeNV ?", "64", "16"),
    ("generic-variable", "OpCapability GenericPointer / %2 = OpVariable %1 ?", "Workgroup", "Generic"),
    ("global-in-function", "%2 = OpFunction %1 None %3 / %4 = OpVariable %5 ?", "Function", "Input"),
    ("local-outside-function", "%2 = OpFunction %1 None %3 / ? / %4 = OpVariable %5 Function", "", "OpFunctionEnd"),
    ("id-bound", "; Bound: ?", "100", "101"),
    ("id-bound", "; Bound: ?", "0", "0xffffffff"),
    ("struct-members", "%2 = OpTypeStruct %1 %1 ?", "", "%1"),
    ("struct-depth", "%1 = OpTypeStruct / %2 = OpTypeStruct %1 / %3 = OpTypeStruct %1 ?", "%1", "%2"),
    ("switch-pairs", "%1 = OpTypeInt 64 0 / %2 = OpUndef %1 / OpSwitch %2 %3 1 0 %3 2 0 %3 ?", "", "3 0 %3"),
    ("local-variables", "%2 = OpFunction %1 None %3 / %4 = OpVariable %1 7 / %5 = OpVariable %1 7 / ?", "", "%6 = OpVariable %1 7"),
    ("global-variables", "%2 = OpVariable %1 Input / %3 = OpVariable %1 Input / ?", "", "%4 = OpVariable %1 Input"),
];

const BINDLESS: &str = "OpCapability BindlessTextureNV / OpExtension \"SPV_NV_bindless_texture\"";

#[test]
fn each_rule_accepts_one_module_and_refuses_its_neighbour_in_both_byte_orders() {
    for &(rule, template, good, bad) in PAIRS {
        for order in ["", "; Endian: big / "] {
            let fill = |gap| format!("{order}{}", template.replace('?', gap).replace("BINDLESS", BINDLESS));
            assert_eq!(outcome(&fill(good)), Ok(Report::default()), "{}", fill(good));
            let error = outcome(&fill(bad)).expect_err(&fill(bad));
            assert_eq!(error.rule(), rule, "{}", fill(bad));
            assert_eq!(decode(&module(&fill(bad))).is_err(), error.verdict() == "malformed");
        }
    }
    assert_eq!(BTreeSet::from_iter(PAIRS.iter().map(|pair| pair.0)), BTreeSet::from_iter(RULES.iter().copied()));
}

#[test]
fn a_refusal_says_where_and_what_would_allow_it() {
    let error = outcome("OpCapability Shader / OpCapability DrawParameters").unwrap_err();
    assert_eq!(
        error.to_string(),
        "operand 1 of OpCapability, Capability DrawParameters, needs SPIR-V 1.3 or later, \
         or the extension SPV_KHR_shader_draw_parameters (instruction 1, at offset 0x1c)"
    );
    assert_eq!((error.verdict(), error.instruction_name()), ("invalid", Some("OpCapability")));
    assert_eq!(outcome("; Bound: 101").unwrap_err().verdict(), "over-limit");
    assert_eq!(outcome("OpKill / !0").unwrap_err().verdict(), "malformed");
}

#[test]
fn only_vulkan_ties_rounding_modes_to_16_bit_storage() {
    let passes = |capability: &str, env: &str| {
        let source = format!("; Version: 1.3 / OpCapability {capability} / OpDecorate %1 FPRoundingMode RTE");
        check(&module(&source), env.parse().unwrap(), &Limits::default()).is_ok()
    };
    assert!(passes("Shader", "universal") && passes("StoragePushConstant16", "vulkan"));
    assert!(!passes("Shader", "vulkan"));
}

#[test]
fn an_unknown_extension_is_a_warning() {
    let report = outcome("OpExtension \"SPV_KHR_non_semantic_info\" / OpExtension \"SPV_X\"").unwrap();
    assert_eq!(report.warnings(), ["unknown extension \"SPV_X\""]);
}

#[test]
fn an_unknown_name_gets_the_list() {
    assert!(Limits::default().set("depth", 1).unwrap_err().to_string().contains("struct-depth, switch-pairs"));
    assert!("opencl".parse::<TargetEnv>().unwrap_err().to_string().ends_with("universal, vulkan"));
}

#[test]
fn requirements_drop_what_is_spare_and_add_what_is_missing() {
    for (source, expected) in [
        ("; Version: 1.6 / OpCapability Geometry / OpKill", "SPIR-V 1.0; capabilities: Shader; extensions: none"),
        ("OpDecorate %1 BuiltIn ViewIndex", "SPIR-V 1.3; capabilities: MultiView; extensions: none"),
        (
            "; Version: 1.5 / OpExtension \"SPV_KHR_multiview\" / OpDecorate %1 BuiltIn ViewIndex",
            "SPIR-V 1.0; capabilities: MultiView; extensions: SPV_KHR_multiview",
        ),
        ("OpDecorate %1 BufferBlock", "SPIR-V 1.0 (at most 1.3); capabilities: Shader; extensions: none"),
    ] {
        assert_eq!(requirements(&module(source)).unwrap().to_string(), expected);
    }
}

#[test]
fn damage_gets_an_error_within_the_module_and_never_a_panic() {
    let mut rng = fastrand::Rng::with_seed(5);
    for mut case in generated(5, 5000).into_iter().filter(|case| case.bytes.len() < 4096) {
        let at = rng.usize(..case.bytes.len());
        match rng.u8(..3) {
            0 => case.bytes.truncate(at),
            1 => case.bytes[at] = rng.u8(..),
            _ => case.bytes[at] ^= 1,
        }
        let decoded = decode(&case.bytes);
        assert_eq!(requirements(&case.bytes).err(), decoded.clone().err());
        assert_eq!(check_case(&case).err().filter(|error| error.verdict() == "malformed"), decoded.err());
        assert!(check_case(&case).err().is_none_or(|error| error.offset() <= case.bytes.len()));
    }
}
