//! A linked engine in a copy of the program, which here is this very test.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::{env, thread};

use super::{input, reject};
use crate::config::Config;
use crate::engines::{Registry, serve_if_asked};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Input, Oracle, Patience, Verdict};
use crate::wasm::Features;

const IS_ALONE: &str = "WASM_VERDICT_TEST_ALONE";

struct Faulty;

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box(recurse(depth + 1)) + 1 } else { depth }
}

impl Oracle for Faulty {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        println!("accept");
        match input.bytes() {
            b"panic" => panic!("oops"),
            b"abort" => std::process::abort(),
            b"overflow" => reject(&recurse(0).to_string()),
            b"hang" => loop {
                thread::park();
            },
            b"pid" => reject(&std::process::id().to_string()),
            b"limit" => reject("a\nb: too many"),
            _ => reject(&input.features().to_string()),
        }
    }
}

#[test]
fn no_fault_of_a_linked_engine_ends_the_program() {
    if env::var_os(IS_ALONE).is_none() {
        let test = "engines::tests::linked::no_fault_of_a_linked_engine_ends_the_program";
        let mut alone = Command::new(env::current_exe().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let output =
            alone.args(["--exact", "--nocapture", test]).env(IS_ALONE, "").current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        return assert!(printed.contains("ok. 1 passed"), "{printed}");
    }
    let linked = vec![Engine::new("faulty", "1", Features::WASM2, || Faulty)];
    if let Some(served) = serve_if_asked(&linked) {
        return served.unwrap();
    }
    let config = Config::parse("[oracle.faulty]\ntimeout = 3\nabstain = ['too many']", Path::new("/")).unwrap();
    let mut adapter = (Registry { config, linked }.resolve(&["faulty".to_owned()]).unwrap()[0].start)().unwrap();
    let mut ask = |modules: &[&str]| {
        let inputs: Vec<_> = modules.iter().map(|module| input(module.as_bytes(), Features::WASM2)).collect();
        adapter.ask(&inputs, Patience::Confirming, &Interrupt::default()).unwrap()
    };

    let answers = ask(&["pid", "panic", "pid"]);
    assert_eq!(answers[0].verdict, answers[2].verdict, "a panic needs no new process");
    assert!(answers[1].report.as_ref().unwrap().site.as_ref().unwrap().starts_with("linked.rs:"));

    let answers = ask(&["a", "b", "c", "abort", "d", "e", "overflow", "f", "g", "hang", "limit"]);
    let words: Vec<_> = answers.iter().map(|answer| answer.verdict.word()).collect();
    assert_eq!(words.join(" "), "reject reject reject crash reject reject crash reject reject timeout abstain");
    assert_eq!(answers[0].verdict, reject("wasm2"));
    assert!(answers.iter().all(|answer| answer.first_failure.is_none()));
}
