//! A worker for the tests: the in-house validator, with a planted fault for each of its arguments.
//!
//! A fault is `ACTION;CONDITION;CONDITION...`, and takes effect on a module that meets all of its conditions.
//!
//! | Action | The worker |
//! |---|---|
//! | `accept`, `reject`, `abstain` | Answers so. It always rejects with the same message. |
//! | `result=VALUE` | Says that it ran the module to that value |
//! | `run` | Runs it, with the in-house interpreter |
//! | `abort` | Dies without a word |
//! | `panic=LINE` | Dies as if it had panicked on that line |
//! | `sleep`, `spin` | Never answers |
//!
//! A condition is a regular expression that one of the module's facts must begin with. With `>=N` behind it, its first group
//! must also be at least N. The worker prints a module's facts on standard error if its only argument is `facts`.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;
use std::{env, process, thread};

use regex::Regex;
use wasm_verdict::fuzzing::interpret;
use wasm_verdict::wasm::{Error, Features, Validator};
use wasmparser::{ElementKind, FunctionBody, Operator, Parser, Payload, Result};

struct Condition {
    /// What the pattern begins with, which is far quicker to test.
    prefix: String,
    pattern: Regex,
    least: Option<u128>,
}

impl Condition {
    fn parse(text: &str) -> Condition {
        let (pattern, least) = text.split_once(">=").map_or((text, None), |(text, least)| (text, least.parse().ok()));
        let prefix = pattern.chars().take_while(|&c| c.is_alphanumeric() || c == ' ').collect();
        Condition { prefix, pattern: Regex::new(pattern).expect("a condition is a regular expression"), least }
    }

    fn holds(&self, fact: &str) -> bool {
        if !fact.starts_with(&self.prefix) {
            return false;
        }
        let Some(least) = self.least else { return self.pattern.is_match(fact) };
        self.pattern.captures(fact).is_some_and(|groups| groups[1].parse().is_ok_and(|size: u128| size >= least))
    }
}

/// Such as `error type-mismatch at i32.add dead: i32.add: type mismatch: expected i32, found i64`.
fn verdict_fact(error: Option<&Error>, module: &[u8]) -> String {
    let Some(error) = error else { return "valid".to_owned() };
    let (place, instruction) = (if error.in_dead_code() { "dead" } else { "live" }, error.instruction().unwrap_or("-"));
    let bytes = &module[error.offset().min(module.len())..module.len().min(error.offset() + 18)];
    format!("error {} at {instruction} {place}: {} {bytes:?}", error.rule(), error.message())
}

/// Such as `op LocalGet { local_index: 0 } depth 1 live after Drop`.
fn add_body(body: &FunctionBody<'_>, facts: &mut Vec<String>) -> Result<()> {
    let mut locals = 0u64;
    for run in body.get_locals_reader()? {
        let (count, ty) = run?;
        locals += u64::from(count);
        facts.push(format!("local {ty:?}"));
    }
    facts.push(format!("count locals {locals}"));
    // For each open block, whether the code is dead at its start and at present.
    let (mut code, mut blocks, mut previous) = (body.get_operators_reader()?, vec![(false, false)], String::new());
    while let Some(&(began_dead, is_dead)) = blocks.last().filter(|_| !code.eof()) {
        let (op, depth) = (code.read()?, blocks.len() - 1);
        let text = match &op {
            Operator::BrTable { targets } => format!("BrTable {{ targets: {} }}", targets.len()),
            Operator::Delegate { relative_depth } if *relative_depth as usize + 1 == depth => "Delegate caller".into(),
            other => format!("{other:?}"),
        };
        facts.push(format!("op {text} depth {depth} {} after {previous}", if is_dead { "dead" } else { "live" }));
        previous = text.split(' ').next().unwrap_or_default().to_owned();
        match &*previous {
            "Block" | "Loop" | "If" | "Try" | "TryTable" => blocks.push((is_dead, is_dead)),
            "End" | "Delegate" => _ = blocks.pop(),
            "Else" | "Catch" | "CatchAll" => blocks[depth].1 = began_dead,
            "Unreachable" | "Br" | "BrTable" | "Return" | "Throw" | "ThrowRef" | "Rethrow" => blocks[depth].1 = true,
            _ => {}
        }
    }
    Ok(())
}

fn add_entries<T: std::fmt::Debug>(
    name: &str,
    entries: impl IntoIterator<Item = Result<T>>,
    facts: &mut Vec<String>,
) -> Result<()> {
    let before = facts.len();
    for entry in entries {
        facts.push(format!("{name} {:?}", entry?));
    }
    facts.push(format!("count {name} {}", facts.len() - before));
    Ok(())
}

fn add_facts(module: &[u8], facts: &mut Vec<String>) -> Result<()> {
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(groups) => {
                for group in groups {
                    for ty in group?.types() {
                        facts.push(format!("type {ty}"));
                        if let wasmparser::CompositeInnerType::Func(ty) = &ty.composite_type.inner {
                            facts.push(format!("count params {}", ty.params().len()));
                            facts.push(format!("count results {}", ty.results().len()));
                        }
                    }
                }
            }
            Payload::ImportSection(all) => add_entries("import", all.into_imports(), facts)?,
            Payload::FunctionSection(all) => add_entries("function", all, facts)?,
            Payload::TableSection(all) => add_entries("table", all.into_iter().map(|it| Ok(it?.ty)), facts)?,
            Payload::MemorySection(all) => add_entries("memory", all, facts)?,
            Payload::TagSection(all) => add_entries("tag", all, facts)?,
            Payload::GlobalSection(all) => add_entries("global", all.into_iter().map(|it| Ok(it?.ty)), facts)?,
            Payload::ExportSection(all) => add_entries("export", all, facts)?,
            Payload::StartSection { func, .. } => facts.push(format!("start {func}")),
            Payload::ElementSection(all) => {
                let kind = |segment: wasmparser::Element<'_>| match segment.kind {
                    ElementKind::Passive => "passive",
                    ElementKind::Active { .. } => "active",
                    ElementKind::Declared => "declared",
                };
                add_entries("element", all.into_iter().map(|segment| segment.map(kind)), facts)?;
            }
            Payload::DataSection(all) => add_entries("data", all.into_iter().map(|it| Ok(it?.data.len())), facts)?,
            Payload::CustomSection(custom) => facts.push(format!("custom {}", custom.name())),
            Payload::CodeSectionEntry(body) => add_body(&body, facts)?,
            _ => {}
        }
    }
    Ok(())
}

fn answer(action: &str, module: &[u8], validator: &mut Validator) -> String {
    match action.split_once('=').unwrap_or((action, "")) {
        ("accept", _) => "accept".to_owned(),
        ("reject", _) => "reject no".to_owned(),
        ("abstain", _) => "abstain not this one".to_owned(),
        ("result", value) => format!("result {value}"),
        ("run", _) => interpret(module, validator).map_or("trap".to_owned(), |value| format!("result {value}")),
        ("abort", _) => process::abort(),
        ("panic", line) => {
            eprintln!("thread 'main' panicked at src/engine.rs:{line}:5:\nplanted");
            process::exit(101)
        }
        ("sleep", _) => loop {
            thread::sleep(Duration::from_secs(600));
        },
        ("spin", _) => loop {
            std::hint::spin_loop();
        },
        _ => panic!("there is no action {action}"),
    }
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let faults: Vec<(&str, Vec<Condition>)> = arguments
        .iter()
        .filter_map(|fault| fault.split_once(';'))
        .map(|(action, conditions)| (action, conditions.split(';').map(Condition::parse).collect()))
        .collect();
    let is_of_verdict =
        |condition: &Condition| ["error", "valid", "length"].iter().any(|it| condition.prefix.starts_with(it));
    let needs_parsing =
        arguments == ["facts"] || faults.iter().any(|(_, conditions)| !conditions.iter().all(is_of_verdict));
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut validator = Validator::new(Features::default());
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(());
        }
        let mut module = vec![0; header.trim().parse::<usize>().map_err(io::Error::other)? + 1];
        input.read_exact(&mut module)?;
        module.pop();
        let error = validator.validate(&module).err();
        let mut facts = vec![verdict_fact(error.as_ref(), &module), format!("length {}", module.len())];
        if needs_parsing {
            // What precedes a part that does not decode still counts, as it does in a real engine.
            let _ = add_facts(&module, &mut facts);
        }
        if arguments == ["facts"] {
            eprintln!("{}", facts.join("\n"));
        }
        let is_met = |condition: &Condition| facts.iter().any(|fact| condition.holds(fact));
        match (faults.iter().find(|(_, conditions)| conditions.iter().all(is_met)), error) {
            (Some((action, _)), _) => writeln!(output, "{}", answer(action, &module, &mut validator))?,
            (None, Some(error)) => writeln!(output, "reject {}", error.rule())?,
            (None, None) => writeln!(output, "accept")?,
        }
    }
}
