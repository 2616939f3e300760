//! Binaryen: its npm build in a node worker, or else `wasm-opt`, which is ten times slower.

use std::path::{Path, PathBuf};

use ::wasmparser::ElementItems;
use anyhow::Result;

use super::command::{self, FILE};
use super::launch::Launch;
use super::locate::Missing;
use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, inspect, locate, message, probe, v8, worker};
use crate::config::OracleConfig;
use crate::oracle::Engine;

/// The name of each of our features in the library, and in `wasm-opt`. Binaryen's "all" has proposals that we lack.
const FEATURES: &[(&str, &str)] = &[
    ("MutableGlobals", "mutable-globals"),
    ("SignExt", "sign-ext"),
    ("NontrappingFPToInt", "nontrapping-float-to-int"),
    ("Multivalue", "multivalue"),
    ("BulkMemory", "bulk-memory"),
    ("BulkMemoryOpt", "bulk-memory-opt"),
    ("ReferenceTypes", "reference-types"),
    ("CallIndirectOverlong", "call-indirect-overlong"),
    ("SIMD128", "simd"),
    ("TailCall", "tail-call"),
    ("ExtendedConst", "extended-const"),
    ("MultiMemory", "multimemory"),
    ("Memory64", "memory64"),
    ("RelaxedSIMD", "relaxed-simd"),
    ("ExceptionHandling", "exception-handling"),
    ("GC", "gc"),
    ("Atomics", "threads"),
    ("WideArithmetic", "wide-arithmetic"),
    ("CustomPageSizes", "custom-page-sizes"),
];

/// The same for the drafts, which are on only where the configured arguments have their flags.
const DRAFTS: &[(&str, &str)] = &[
    ("CompactImports", "--enable-compact-imports"),
    ("StackSwitching", "--enable-stack-switching"),
    ("CustomDescriptors", "--enable-custom-descriptors"),
    ("AcquireReleaseAtomics", "--enable-acquire-release-atomics"),
];

const VALIDATE: &str = "binaryen";

const LIMITS: &[(&str, &str)] = &[
    ("Recursion groups of size zero not supported", "unsupported: empty recursion groups"),
    ("too many locals", "limit: locals"),
];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    with_mode(name, settings, VALIDATE)
}

/// `mode` tells the worker what to do. Beyond validating, it writes each module again, and has V8 take that.
pub(super) fn with_mode(name: &str, settings: &OracleConfig, mode: &str) -> Result<Engine> {
    let wasm_opt = locate::builtin("binaryen", &["wasm-opt"], settings)?;
    let Some(package) = npm_package(&wasm_opt.program) else {
        if mode != VALIDATE {
            return Err(Missing("it needs Binaryen's npm build: run `wasm-verdict install binaryen`".to_owned()).into());
        }
        let version = locate::version(&wasm_opt)?;
        let help = locate::output(&wasm_opt, &["--help"])?;
        let flags = FEATURES.iter().map(|(_, flag)| format!("--enable-{flag}"));
        let offered = flags.filter(|flag| help.split_whitespace().any(|word| word == flag));
        let launch = wasm_opt.args(offered).args(["--quiet", FILE]).env("BINARYEN_CORES", "1");
        return probe::engine(name, version, settings, command::prepare(launch, Refusals::new(known_limit, settings))?);
    };
    let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(package.join("package.json"))?)?;
    let version = message::tidy(manifest["version"].as_str().unwrap_or("unknown"));
    let node = locate::installed("node")
        .ok_or_else(|| Missing("its npm build needs node: run `wasm-verdict install v8`".to_owned()))?;
    let draft = |arg: &String| DRAFTS.iter().find(|(_, flag)| flag == arg);
    let launch = Launch { reports_crashes: true, ..Launch::new(node, settings) }
        .args(settings.args.iter().filter(|arg| draft(arg).is_none()))
        .args(["-e", JS_WORKER, mode])
        .args([package.join("index.js")])
        .args(FEATURES.iter().chain(settings.args.iter().filter_map(draft)).map(|&(name, _)| name));
    probe::engine(name, version, settings, worker::prepare(launch, Refusals::new(known_limit, settings))?)
}

/// The npm package that `wasm_opt` belongs to, if any.
fn npm_package(wasm_opt: &Path) -> Option<PathBuf> {
    let package = wasm_opt.canonicalize().ok()?.parent()?.parent()?.to_owned();
    ["index.js", "package.json"].iter().all(|file| package.join(file).is_file()).then_some(package)
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    const ELEM_DROP: [u8; 2] = [0xfc, 0x0d];
    // V8 validates what it writes, which may have more locals than what it read.
    if message.starts_with("it writes an invalid module") {
        return v8::any_limit(message);
    }
    // Binaryen does not model declarative segments. It gives them no index, and skips each as if it were a list of
    // function indices, so that after one with expressions any error may follow.
    let declarative = inspect::declarative_segments(module);
    let is_misread = |items: &ElementItems<'_>| matches!(items, ElementItems::Expressions(..));
    if declarative.iter().any(is_misread) || !declarative.is_empty() && message.contains("element segment index") {
        return Some("unsupported: declarative element segments");
    }
    // Without a maximum, a table is given that of a 32-bit one.
    if message.contains("minimum must not be greater than maximum") && inspect::has_huge_table(module) {
        return Some("limit: table size");
    }
    // Older releases lack this one instruction of bulk memory.
    if message.contains("unknown misc operation") && module.windows(2).any(|bytes| bytes == ELEM_DROP) {
        return Some("unsupported: elem.drop");
    }
    look_up(LIMITS, message)
}
