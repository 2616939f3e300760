//! The assertion on what `run` gives, which may follow a case's module.

use wast::core::WastRetCore;
use wast::{WastDirective, WastExecute, WastInvoke, WastRet};

use super::escape::wast_string;
use crate::oracle::{EXCEPTION, Verdict};

pub(crate) fn directive(outcome: &Verdict) -> String {
    let message = outcome.message();
    if let Verdict::Result(value) = outcome {
        return format!("(assert_return (invoke \"run\") (i64.const {value}))\n");
    }
    if message == EXCEPTION {
        return "(assert_exception (invoke \"run\"))\n".to_owned();
    }
    format!("(assert_trap (invoke \"run\") {})\n", wast_string(message))
}

/// What a directive does with an instance.
pub(super) enum Call {
    /// It asserts this of `run` in the latest one.
    OfRun(Verdict),
    /// It asserts something that a worker cannot be asked.
    OtherAssertion,
    /// It may change the instance.
    Bare,
}

impl Call {
    pub fn of(directive: &WastDirective<'_>) -> Option<Call> {
        use WastDirective::*;
        let is_run = |call: &WastInvoke<'_>| call.name == "run" && call.module.is_none() && call.args.is_empty();
        Some(match directive {
            AssertTrap { exec: WastExecute::Wat(_), .. } | AssertReturn { exec: WastExecute::Wat(_), .. } => {
                return None;
            }
            AssertTrap { exec: WastExecute::Invoke(call), message, .. } if is_run(call) => {
                Call::OfRun(Verdict::Trap((*message).to_owned()))
            }
            AssertException { exec: WastExecute::Invoke(call), .. } if is_run(call) => {
                Call::OfRun(Verdict::Trap(EXCEPTION.to_owned()))
            }
            AssertReturn { exec: WastExecute::Invoke(call), results, .. } if is_run(call) => match results[..] {
                [WastRet::Core(WastRetCore::I64(value))] => Call::OfRun(Verdict::Result(value.to_string())),
                _ => Call::OtherAssertion,
            },
            AssertTrap { .. } | AssertReturn { .. } | AssertExhaustion { .. } | AssertException { .. } => {
                Call::OtherAssertion
            }
            Invoke(_) | Register { .. } | ModuleInstance { .. } => Call::Bare,
            _ => return None,
        })
    }
}
