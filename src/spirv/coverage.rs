//! Tracks which gated opcodes and enumerants spirv-val has accepted or refused during a run.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Error;
use super::decode::Binary;
use super::grammar::{Kind, Token};

#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    allowed: BTreeSet<Token>,
    refused: BTreeSet<Token>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub opcodes: Tally,
    pub enumerants: Tally,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tally {
    pub total: usize,
    /// How many were allowed or refused in at least one module.
    pub judged: usize,
    /// How many were allowed in one module and refused in another.
    pub judged_both_ways: usize,
    pub never_judged: Vec<String>,
}

impl Coverage {
    /// Counts a module on which spirv-val gave a usable verdict. `refusal` is our own error for the module, if any.
    ///
    /// Checking stops at a refusal, so only the refused token and the instructions before it count.
    pub fn record(&mut self, bytes: &[u8], refusal: Option<&Error>) {
        let reached = match refusal {
            None => usize::MAX,
            Some(error) if error.verdict() == "malformed" => 0,
            Some(error) => {
                self.refused.extend(error.token);
                error.instruction_index().unwrap_or(0)
            }
        };
        let Ok(binary) = Binary::parse(bytes) else { return };
        // A decoding error can be ignored: for such a module, `reached` is zero.
        let _ = binary.visit_while(|instruction| {
            if instruction.index < reached {
                let tokens = instruction.enumerants().map(|(_, token)| token).chain([instruction.opcode]);
                self.allowed.extend(tokens.filter(|token| token.is_gated()));
            }
            instruction.index < reached
        });
    }

    pub fn summary(&self) -> Summary {
        let (opcodes, enumerants): (Vec<_>, Vec<_>) = Token::gated().partition(|token| token.kind == Kind::Opcode);
        Summary { opcodes: self.tally(&opcodes), enumerants: self.tally(&enumerants) }
    }

    fn tally(&self, tokens: &[Token]) -> Tally {
        let ways = |token| usize::from(self.allowed.contains(token)) + usize::from(self.refused.contains(token));
        let never_judged: Vec<_> = tokens.iter().filter(|token| ways(token) == 0).map(Token::to_string).collect();
        Tally {
            total: tokens.len(),
            judged: tokens.len() - never_judged.len(),
            judged_both_ways: tokens.iter().filter(|token| ways(token) == 2).count(),
            never_judged,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv::{Limits, TargetEnv, check, text};

    fn coverage_of(source: &str) -> Coverage {
        let (bytes, mut coverage) = (text::assemble(source).unwrap(), Coverage::default());
        coverage.record(&bytes, check(&bytes, TargetEnv::Universal, &Limits::default()).err().as_ref());
        coverage
    }

    #[test]
    fn nothing_after_a_refusal_counts() {
        let mut coverage = coverage_of("OpCapability Shader\nOpKill\nOpEmitVertex\nOpEndPrimitive");
        let opcodes = coverage.summary().opcodes;
        assert_eq!((opcodes.judged, opcodes.judged_both_ways), (2, 0));
        assert!(opcodes.never_judged.contains(&"OpEndPrimitive".to_owned()));

        let refused = text::assemble("OpKill").unwrap();
        coverage.record(&refused, check(&refused, TargetEnv::Universal, &Limits::default()).err().as_ref());
        let opcodes = coverage.summary().opcodes;
        assert_eq!((opcodes.judged, opcodes.judged_both_ways), (2, 1));
    }
}
