//! Modules as text in the syntax of spirv-as: an instruction to a line, with numeric ids.
//!
//! Any bytes survive disassembly and reassembly unchanged. Whatever the syntax cannot express, such as the id bound,
//! goes in comments of the form `; Name: value`. Whatever does not decode becomes raw words, `!0x...`. The text is
//! printable ASCII.

mod assemble;
mod disassemble;

pub(crate) use assemble::assemble;
pub(crate) use disassemble::disassemble;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv::tests::generated;

    const SAMPLE: &str = r#"; SPIR-V
; Version: 1.3
; Bound: 9
; Endian: big
OpCapability Shader
OpName %1 "a \"b\" \\ ;c"
OpName %1 !0x00000a61
OpDecorate %1 BuiltIn Position
%1 = OpTypeInt 32 0
%2 = OpTypeFloat 32
%3 = OpConstant %1 7
%4 = OpConstant %2 !0x3f800000
%5 = OpSpecConstantOp %1 IAdd %3 %3
OpCopyMemory %6 %7 Volatile|Aligned 4 None
!0x0002ffff !0x00000001
"#;

    #[test]
    fn text_is_readable_and_stable() {
        assert_eq!(disassemble(&assemble(SAMPLE).unwrap()), SAMPLE);
    }

    #[test]
    fn any_bytes_come_back_from_printable_text() {
        let mut rng = fastrand::Rng::with_seed(1);
        for case in generated(2, 600).into_iter().filter(|case| case.bytes.len() < 4096) {
            let mut damaged = case.bytes.clone();
            damaged.truncate(rng.usize(..=2 * damaged.len()));
            for _ in 0..damaged.len().min(3) {
                let at = rng.usize(..damaged.len());
                damaged[at] = rng.u8(..);
            }
            for bytes in [case.bytes, damaged] {
                let text = disassemble(&bytes);
                assert!(text.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')), "{text}");
                assert_eq!(assemble(&text).unwrap(), bytes, "{text}");
            }
        }
    }

    #[test]
    fn a_mistake_names_its_line() {
        for line in ["OpNothing", "OpCapability Shady", "OpName %1 \"open", "OpTypeVoid", "%1 = OpNop", "; Bound: x"] {
            let error = assemble(&format!("OpNop\n{line}")).unwrap_err();
            assert!(format!("{error:#}").starts_with("line 2: "), "{line}: {error:#}");
        }
    }
}
