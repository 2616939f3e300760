//! How busy `fuzz` keeps an engine in another process, and how soon it writes its first case.
//!
//! With `--worker` or `--command FILE`, this program is itself a user's engine, around wasmparser.
//!
//! A rate counts the modules that the engine answered over the whole run, with its start, the checklist and all triage. A
//! bare worker has modules of the same mix ready, and its starts, crashes and hangs cost it nothing.

mod common;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::{Value, json};

use self::common::{committed_corpus, fuzz, generated_modules, installed, node, peer_accepts, program};

const JS_WORKER: &str = include_str!("../src/engines/js/worker.js");
/// What `peer_accepts` has.
const FEATURES: &str = "wasm3,threads,legacy-exceptions";
const WASMI_FEATURES: &str = "wasm2,tail-call,multi-memory,memory64,extended-const,relaxed-simd";
/// A worker that is silent for this long is taken to hang.
const SILENCE: Duration = Duration::from_secs(3);

fn serve() -> io::Result<()> {
    let (mut input, mut output, mut header) = (io::stdin().lock(), io::stdout().lock(), String::new());
    while input.read_line(&mut header)? > 0 {
        let mut frame = vec![0; header.trim().parse::<usize>().map_err(io::Error::other)? + 1];
        input.read_exact(&mut frame)?;
        writeln!(output, "{}", if peer_accepts(&frame[..frame.len() - 1]) { "accept" } else { "reject" })?;
        header.clear();
    }
    Ok(())
}

/// The answers of one process to modules that are all ready, and the seconds from its first to its last.
fn answers_of(worker: &mut Command, modules: &[Vec<u8>]) -> Option<(usize, f64)> {
    let frame = |module: &Vec<u8>| [format!("{}\n", module.len()).as_bytes(), module, b"\n"].concat();
    let input: Vec<u8> = modules.iter().flat_map(frame).collect();
    let mut child = worker.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (mut stdin, mut stdout) = (child.stdin.take()?, BufReader::with_capacity(1 << 16, child.stdout.take()?));
    let (arrival, arrivals) = channel();
    thread::spawn(move || stdin.write_all(&input));
    thread::spawn(move || {
        while let Ok(chunk @ [_, ..]) = stdout.fill_buf() {
            let (length, lines) = (chunk.len(), chunk.iter().filter(|&&byte| byte == b'\n').count());
            let _ = arrival.send((Instant::now(), lines));
            stdout.consume(length);
            // The worker is not to pay for waking this thread at each line.
            thread::sleep(Duration::from_micros(200));
        }
    });
    let arrivals: Vec<_> = std::iter::from_fn(|| arrivals.recv_timeout(SILENCE).ok()).collect();
    child.kill().and_then(|()| child.wait()).ok()?;
    let time = arrivals.last()?.0 - arrivals.first()?.0;
    Some((arrivals.iter().map(|&(_, lines)| lines).sum(), time.as_secs_f64()))
}

/// Its starts, crashes and hangs cost it nothing: a module that it fails on is left out.
fn bare_rate(worker: &mut Command, modules: &[Vec<u8>]) -> Option<f64> {
    let (mut done, mut seconds) = (0, 0.0);
    while done < modules.len() && seconds < 5.0 {
        let (answers, time) = answers_of(worker, &modules[done..]).or((done > 0).then_some((0, 0.0)))?;
        (done, seconds) = (done + answers + 1, seconds + time);
    }
    Some(done as f64 / seconds)
}

/// Two shell loops, which start `command` for each module.
fn loop_rate(command: &Path, modules: &[Vec<u8>]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    for (nth, module) in modules.iter().enumerate() {
        fs::write(folder.path().join(format!("{}-{nth}.wasm", nth % 2)), module).unwrap();
    }
    let script = r#"for half in 0 1; do for file in $half-*; do "$0" --command "$file"; done & done; wait"#;
    let start = Instant::now();
    assert!(Command::new("sh").args(["-c", script]).arg(command).current_dir(&folder).status().unwrap().success());
    modules.len() as f64 / start.elapsed().as_secs_f64()
}

/// Only the modules that the oracle answered count, against the whole time of the run.
fn compare(work: &str, peer: Option<f64>, config: &str, oracle: &str, options: &[&str]) {
    let corpus = committed_corpus();
    fs::write(corpus.path().join("wasm-verdict.toml"), config).unwrap();
    let summary = peer.and_then(|_| fuzz(program(), corpus.path(), &[&["--oracles", oracle], options].concat()));
    let Some((peer, summary)) = peer.zip(summary) else { return println!("{work}: not installed") };
    let rate = summary["oracles"][oracle]["judged"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap();
    println!("{work}: {rate:.0}/s against {peer:.0}/s, {:.2} of it", rate / peer);
}

/// Of the child processes that have ended, and of theirs. The file is described in proc_pid_stat(5).
fn processor_seconds_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}

/// By processor time, since making a runnable module takes longer than wasmi does over it.
fn compare_runnable() {
    const CASES: usize = 40_000;
    let seconds_of = |work: &mut dyn FnMut() -> Option<()>| {
        let before = processor_seconds_of_children();
        work().map(|()| processor_seconds_of_children() - before)
    };
    let options = ["--generators", "run", "--cases", &CASES.to_string(), "--features", WASMI_FEATURES];
    let (modules, corpus) = (generated_modules(&options), committed_corpus());
    let mut worker = Command::new(installed("wasmi-worker"));
    let bare = seconds_of(&mut || answers_of(&mut worker, &modules).map(|(answers, _)| assert_eq!(answers, CASES)));
    let options = [&options[..], &["--oracles", "wasmi"]].concat();
    match bare.zip(seconds_of(&mut || fuzz(program(), corpus.path(), &options).map(drop))) {
        Some((bare, all)) => {
            println!("runnable modules: {all:.2} s against wasmi's {bare:.2} s, {:.2} of its rate", bare / all)
        }
        None => println!("runnable modules: wasmi is not installed"),
    }
}

/// The least of a few runs, from an empty corpus.
fn seconds_to_first_case(has_engines: bool) -> f64 {
    let run = |_| {
        let (corpus, mut program) = (tempfile::tempdir().unwrap(), program());
        if !has_engines {
            program.env("WASM_VERDICT_ENGINES", corpus.path()).env("PATH", "");
        }
        let summary: Value = fuzz(program, corpus.path(), &["--time", "1s"]).unwrap();
        let findings = summary["findings"].as_array().unwrap();
        findings.iter().filter_map(|finding| finding["seconds"].as_f64()).fold(f64::INFINITY, f64::min)
    };
    (0..3).map(run).fold(f64::INFINITY, f64::min)
}

fn main() -> ExitCode {
    match &Vec::from_iter(env::args().skip(1))[..] {
        [flag] if flag == "--worker" => return serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
        [flag, file] if flag == "--command" => return u8::from(!peer_accepts(&fs::read(file).unwrap())).into(),
        _ => {}
    }
    let (own, cases) = (env::current_exe().unwrap(), "400000");
    let modules = generated_modules(&["--cases", "100000", "--features", FEATURES]);
    let users = |key: &str, words: Value| format!("[oracle.mine]\nfeatures = '{FEATURES}'\n{key} = {words}");

    let v8 = bare_rate(node().args(["--single-threaded", "-e", JS_WORKER]), &modules);
    for jobs in ["1", "2"] {
        compare(&format!("V8, --jobs {jobs}"), v8, "", "v8", &["--cases", cases, "--jobs", jobs]);
    }
    let native = bare_rate(Command::new(&own).arg("--worker"), &modules);
    compare(
        "a native worker, --jobs 1",
        native,
        &users("worker", json!([own, "--worker"])),
        "mine",
        &["--cases", cases, "--jobs", "1"],
    );

    compare_runnable();

    // JavaScriptCore checks little in dead code, so a known cause covers over a quarter of these modules.
    let dead_code = generated_modules(&["--cases", "200000", "--features", FEATURES, "--generators", "dead-code"]);
    let mut bun = Command::new(installed("bun"));
    bun.args(["--no-install", "-e", JS_WORKER]).envs([("DO_NOT_TRACK", "1"), ("BUN_JSC_useWasmMemory64", "1")]);
    let options = ["--cases", cases, "--jobs", "1", "--generators", "dead-code"];
    compare("JavaScriptCore, --jobs 1", bare_rate(&mut bun, &dead_code), "", "jsc", &options);

    let library = installed("wasm-opt").canonicalize().map(|program| program.with_file_name("../index.js"));
    let after_checklist = &modules[modules.len() / 2..];
    let binaryen = library.ok().and_then(|library| {
        bare_rate(node().args(["-e", JS_WORKER, "binaryen"]).arg(library).arg("All"), after_checklist)
    });
    // It has far more wrong verdicts than the corpus has cases, and reducing those is other work than this measures.
    let known =
        ["accept", "reject"].map(|it| format!("[[known]]\noracle = 'binaryen'\nverdict = '{it}'\nreason = '{it}'\n"));
    compare("Binaryen, --jobs 1", binaryen, &known.concat(), "binaryen", &["--time", "60s", "--jobs", "1"]);

    let in_loops = Some(loop_rate(&own, &modules[..8000]));
    let command = users("command", json!([own, "--command", "{}"]));
    compare("a command, --jobs 2", in_loops, &command, "mine", &["--cases", "16000", "--jobs", "2"]);

    let [with, without] = [true, false].map(seconds_to_first_case);
    println!(
        "the first case: {with:.2} s with the installed engines, {without:.2} s with none, {:.2} x",
        with / without
    );
    ExitCode::SUCCESS
}
