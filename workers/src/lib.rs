//! The worker's side of the protocol. Copy this, and one of the programs in `bin`, for a worker of your own.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

pub enum Answer {
    /// The module is valid, and not runnable.
    Accept,
    Reject(String),
    Abstain(String),
    /// What `run` returned.
    Result(i64),
    Trap(String),
}

impl Answer {
    pub fn of_call(outcome: Result<i64, impl Display>) -> Answer {
        outcome.map_or_else(|trap| Answer::Trap(trap.to_string()), Answer::Result)
    }
}

/// Answers each module on standard input. A panic ends the process, which is how wasm-verdict learns of it.
pub fn serve(version: &str, mut answer: impl FnMut(&[u8]) -> Answer) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    if std::env::args().any(|arg| arg == "--version") {
        return writeln!(output, "{version}");
    }
    let mut header = String::new();
    while input.read_line(&mut header)? > 0 {
        let length: usize = header.trim().parse().map_err(io::Error::other)?;
        let mut module = vec![0; length + 1];
        input.read_exact(&mut module)?;
        let line = match answer(&module[..length]) {
            Answer::Accept => "accept".to_owned(),
            Answer::Reject(message) => format!("reject {message}"),
            Answer::Abstain(reason) => format!("abstain {reason}"),
            Answer::Result(value) => format!("result {value}"),
            Answer::Trap(message) => format!("trap {message}"),
        };
        writeln!(output, "{}", line.replace(char::is_control, " "))?;
        header.clear();
    }
    Ok(())
}
