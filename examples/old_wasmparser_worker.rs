//! A worker around wasmparser 0.120.0: a model for your own, and an engine with real bugs to find.
//!
//! It reads `<decimal length>\n<bytes>\n` until its input ends, and answers each module with one line. It catches no
//! panic: a worker that dies is restarted, and the crash is a finding. `old-wasmparser.toml` configures it.

mod old_wasmparser;

use std::error::Error;
use std::io::{self, BufRead, Read, Write};

use wasm_verdict::oracle::Verdict;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(());
        }
        let length: usize = header.trim().parse()?;
        let mut frame = vec![0; length + 1];
        input.read_exact(&mut frame)?;
        match old_wasmparser::validate(&frame[..length]) {
            Verdict::Accept => writeln!(output, "accept")?,
            Verdict::Reject(message) => writeln!(output, "reject {}", message.replace(['\r', '\n'], " "))?,
            Verdict::Abstain(reason) => writeln!(output, "abstain {reason}")?,
            other => return Err(format!("a worker has no word for {other:?}").into()),
        }
        output.flush()?;
    }
}
