//! Reads what a dying engine printed: whether it reports a crash, and where that happened.

use std::process::ExitStatus;
use std::sync::LazyLock;

use regex::Regex;

use super::message::{scrub, tidy};

const TAIL_BYTES: usize = 4000;
/// How many stack frames identify a crash if the sanitizer's report names no object. The top frame alone is often a
/// helper that many callers misuse.
const SANITIZER_FRAMES: usize = 3;

macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

#[derive(Debug, PartialEq)]
pub(super) struct Report {
    /// The type of the exception, or what the sanitizer saw.
    pub kind: String,
    /// Where the engine crashed. It is `None` if the report names no place in the engine, or if the place depends on
    /// the module, as it does for a stack overflow.
    pub site: Option<String>,
}

impl Report {
    /// Returns whether this is an exception, which a program may throw on purpose. An assertion, a panic or a
    /// sanitizer's report is not one.
    pub fn is_exception(&self) -> bool {
        !regex!("(?i)sanitizer|assert|panic|undefined behavio").is_match(&self.kind)
    }
}

/// The report of a crash in `stderr`, if there is one.
pub(super) fn read(stderr: &str) -> Option<Report> {
    let text = regex!(r"\x1b\[[0-9;]*m|\r").replace_all(stderr, "");
    // A sanitizer also reports the abort that follows a panic or an assertion, so its reader is tried after theirs.
    let readers = [rust, go, python, java, ocaml, assertion, sanitizer, undefined_behaviour, javascript, zig];
    let Report { kind, site } = readers.iter().find_map(|reader| reader(&text))?;
    let is_overflow = regex!("RecursionError|Stack_?[oO]verflow|OutOfMemory|MemoryError").is_match(&kind);
    Some(Report { site: site.filter(|_| !is_overflow).map(|site| tidy(&site)), kind })
}

fn report(kind: &str, place: Option<String>) -> Option<Report> {
    Some(Report { kind: kind.to_owned(), site: place.map(|place| format!("{kind} at {place}")) })
}

/// Strips the folders from a path, since they depend on where the engine was built.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn rust(text: &str) -> Option<Report> {
    let panics = regex!(r"(?m)^thread .* panicked at (?:'(?s:.*?)', )?(.+?\.rs:\d+:\d+):?$");
    let places: Vec<&str> = panics.captures_iter(text).map(|panic| panic.extract::<1>().1[0]).collect();
    // Unrelated bugs share places in the standard library, such as the one that reports "capacity overflow".
    let own = places.iter().rfind(|place| !regex!(r"(^|/)library/(core|alloc|std)/").is_match(place));
    (!places.is_empty()).then(|| Report { kind: "panic".to_owned(), site: own.map(|own| file_name(own).to_owned()) })
}

fn go(text: &str) -> Option<Report> {
    let trace = &text[regex!(r"(?m)^(panic|fatal error): ").find(text)?.start()..];
    let stack = &trace[regex!(r"(?m)^goroutine \d+ .*:$").find(trace)?.end()..];
    let mut frames = regex!(r"(?m)^(\S.*)\n\t(.+\.go:\d+)").captures_iter(stack).map(|frame| frame.extract().1);
    let own = frames.find(|[function, _]| !regex!(r"^(runtime[./]|panic\(|internal/)").is_match(function));
    let own = own.filter(|_| !trace.starts_with("fatal error: stack overflow"));
    report("panic", own.map(|[_, place]| file_name(place).to_owned()))
}

fn python(text: &str) -> Option<Report> {
    let trace = &text[regex!(r"(?m)^Traceback \(most recent call last\):$").find_iter(text).last()?.end()..];
    let exception = regex!(r"(?m)^[A-Za-z_][\w.]*").find(trace)?;
    let frames = regex!(r#"(?m)^  File "(.+)", line (\d+)"#).captures_iter(&trace[..exception.start()]);
    let is_own = |file: &str| !regex!(r"/lib/python[\d.]+/|^<frozen").is_match(file) || file.contains("-packages/");
    let own = frames.map(|frame| frame.extract().1).filter(|[file, _]| is_own(file)).last();
    report(exception.as_str(), own.map(|[file, line]| format!("{}:{line}", file_name(file))))
}

fn java(text: &str) -> Option<Report> {
    let trace = &text[regex!(r#"(?m)^Exception in thread ""#).find(text)?.start()..];
    let root = regex!(r#"(?m)^(?:Exception in thread ".*?"|Caused by:) ([\w.$]+)"#).captures_iter(trace).last()?;
    let frames = regex!(r"(?m)^\s+at (\S+\(.*\))").captures_iter(&trace[root.get(0)?.end()..]);
    let mut frames = frames.map(|frame| frame.extract::<1>().1[0]);
    let own = frames.find(|frame| !regex!(r"^(javax?|jdk|sun|kotlin|scala)\.").is_match(frame));
    report(&root[1], own.map(str::to_owned))
}

fn ocaml(text: &str) -> Option<Report> {
    let start = regex!(r"(?m)^Fatal error: exception ([\w.]+)").captures(text)?;
    let places = regex!(r#""([^"\n]+\.ml)"(?: \(inlined\))?, (?:lines? )?(\d+)"#);
    let trace = text[start.get(0)?.start()..].lines().filter(|line| !line.contains(" Stdlib"));
    let own = trace.filter_map(|line| places.captures(line)).next();
    report(&start[1], own.map(|place| format!("{}:{}", file_name(&place[1]), &place[2])))
}

fn javascript(text: &str) -> Option<Report> {
    // A stack trace alone may come from an exception that was caught and logged, so require a sign that it was not.
    regex!(r"(?m)^(Node\.js v|Bun v|(error: )?Uncaught )").find(text)?;
    let stack = regex!(r"(?m)^\s+at ").find(text)?.start();
    let thrown = regex!(r"(?m)^(?:error: )?(?:Uncaught )?([\w.]*(?:Error|Exception))\b");
    let kind = thrown.captures_iter(&text[..stack]).last().map_or("Error", |thrown| thrown.extract::<1>().1[0]);
    let frames = regex!(r"(?m)^\s+at (?:.*?\()?(.+:(?:\d+:\d+|0x[0-9a-f]+))\)?(?: \{)?$").captures_iter(&text[stack..]);
    let own = frames.map(|frame| frame.extract::<1>().1[0]).find(|place| !place.starts_with("node:"));
    report(kind, own.filter(|_| !text.contains("Maximum call stack")).map(|own| file_name(own).to_owned()))
}

fn zig(text: &str) -> Option<Report> {
    let trace = &text[regex!(r"(?m)^(thread \d+ )?panic: ").find(text)?.end()..];
    let frames = regex!(r"(?m)^(.+\.zig:\d+:\d+): 0x").captures_iter(trace);
    let own = frames.map(|frame| frame.extract::<1>().1[0]).find(|place| !place.contains("/std/"));
    report("panic", own.map(|own| file_name(own).to_owned()))
}

/// Reads a failed assertion, as the C libraries, Emscripten, LLVM, glog and the browsers print it.
fn assertion(text: &str) -> Option<Report> {
    let failed = regex!(concat!(
        r"(?m)Assertion [`'].*' failed|(Assertion fail(ed|ure)|ASSERTION FAILED): .*|MOZ_CRASH\(.*",
        // Require the prefix, since a validator may reject a module with the words "type check failed".
        r"|(^# |\d\] )(Debug c|C)heck failed: .*",
        r"|UNREACHABLE executed.*|# Fatal error in .*, line [1-9].*"
    ));
    let found = failed.find_iter(text).last()?;
    // The place is on the same line, on the one before (V8) or on the one after (WebKit).
    let places = regex!(r"([\w.+-]+\.(?:c|cc|cpp|cxx|h|hh|hpp|inc))(?::|,|, line |\()(\d+)");
    let line = text[..found.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let mut near = text[line..].lines().take(2).chain(text[..line].lines().next_back());
    let place = near.find_map(|line| places.captures(line)).map(|place| format!("{}:{}", &place[1], &place[2]));
    // What follows the condition may hold values from the module.
    let condition = regex!(r" \(.* vs\.? .*|,? (at:?|function|in) .*| \(\S+: \S+: \d+\)").replace(found.as_str(), "");
    let condition = condition.trim_start_matches(|c: char| !c.is_alphabetic());
    let site = scrub(condition) + &place.map(|place| format!(" at {place}")).unwrap_or_default();
    Some(Report { kind: "assertion".to_owned(), site: Some(site) })
}

fn sanitizer(text: &str) -> Option<Report> {
    let start = regex!(r"(?:ERROR|WARNING): (\w+Sanitizer): (?:attempting )?([\w-]+)").captures(text)?;
    let kind = format!("{}: {}", &start[1], &start[2]);
    let rest = &text[start.get(0)?.end()..];
    let frames = first_stack(rest);
    if kind.ends_with("stack-overflow") {
        // The top frame is wherever the stack happened to run out, but the functions that recurse are always the same.
        let recurs = |name: &&str| frames.iter().filter(|(other, _)| other == name).count() > 3;
        return report(&kind, frames.iter().map(|&(name, _)| name).filter(recurs).min().map(str::to_owned));
    }
    // A buggy helper fails on the same object whoever calls it, while a misused helper fails on each caller's own
    // object. So if the object is known, it and the top frame identify the bug.
    let object = object(rest);
    let depth = if object.is_some() { 1 } else { SANITIZER_FRAMES };
    let names: Vec<&str> = frames.iter().take(depth).map(|&(name, _)| name).collect();
    let line = |place: &str| if place.is_empty() { String::new() } else { format!("{place} in ") };
    let object = object.map(|object| format!(", on {object}")).unwrap_or_default();
    report(&kind, frames.first().map(|(_, place)| line(place) + &names.join(" < ") + &object))
}

fn first_stack(text: &str) -> Vec<(&str, &str)> {
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    text.lines().skip_while(|line| !is_frame(line)).take_while(is_frame).filter_map(own_frame).collect()
}

/// The variable that a sanitizer's report is about, or where its memory was allocated or freed.
fn object(report: &str) -> Option<String> {
    let variable = regex!(r"(?m)global variable '(.+?)'|^\s+\[\d+, \d+\) '(.+?)'.* <== Memory access");
    if let Some(name) = variable.captures(report).and_then(|found| found.get(1).or(found.get(2))) {
        return Some(name.as_str().to_owned());
    }
    let origin = regex!(r"(?m)^(allocated|freed) by thread .* here:$").captures(report)?;
    let is_wrapper = |name: &str| regex!(r"(?i)alloc|free|(^|[_:])(new|grow|reserve|resize)").is_match(name);
    let (name, place) = first_stack(&report[origin.get(0)?.end()..]).into_iter().find(|(name, _)| !is_wrapper(name))?;
    Some(format!("what {} {}", if place.is_empty() { name } else { place }, &origin[1]))
}

/// Returns the function and source line of a stack frame, or `None` if the frame belongs to the runtime. Without
/// symbols, the binary's name and the offset in it take the place of the function.
fn own_frame(line: &str) -> Option<(&str, &str)> {
    let runtime = regex!(concat!(
        r" in (__(interceptor|[almt]san|ubsan|hwasan|sanitizer|libc|GI_|pthread|assert|cxa|gnu_cxx|rust)|_start\b",
        r"|operator (new|delete)|(\S+ )?<?(std|core|alloc)::|(mem(cpy|move|set|cmp)|malloc|calloc|realloc|free|abort|raise) )",
        r"|libsanitizer|compiler-rt|sysdeps/|/lib(c|m|[almt]san|ubsan|stdc\+\+|c\+\+|pthread|clang_rt)[.-]"
    ));
    if runtime.is_match(line) {
        return None;
    }
    let Some((_, symbol)) = line.split_once(" in ") else {
        return Some((file_name(line.split_once('(')?.1.split(')').next()?), ""));
    };
    let name = regex!(r"^(?:\(anonymous namespace\)|[^( ])+").find(symbol)?.as_str();
    Some((name, regex!(r"[\w.+-]+:\d+(:\d+)?$").find(symbol).map_or("", |place| place.as_str())))
}

fn undefined_behaviour(text: &str) -> Option<Report> {
    let last = regex!(r"(?m)^(.+\.\w+:\d+:\d+): runtime error: ").captures_iter(text).last()?;
    report("UndefinedBehaviorSanitizer", Some(file_name(&last[1]).to_owned()))
}

/// How a process died, with the line of its standard error that most likely says why.
pub(super) fn summary(status: ExitStatus, stderr: &str) -> String {
    const SIGNIFICANT: [&str; 7] =
        ["panicked at", "panic: ", "assert", "check failed", "fatal", "exception in", "error"];
    let scrubbed = scrub(stderr);
    let lines: Vec<&str> = scrubbed.lines().filter(|line| line.contains(char::is_alphanumeric)).collect();
    let significant =
        SIGNIFICANT.iter().find_map(|word| lines.iter().rposition(|line| line.to_lowercase().contains(word)));
    let cause = match (read(stderr), significant) {
        (Some(Report { kind, site }), _) if kind.contains("Sanitizer") => site.unwrap_or(kind),
        // A Rust panic has its message on the next line.
        (_, Some(at)) if lines[at].ends_with(':') => lines[at..lines.len().min(at + 2)].join(" "),
        (_, Some(at)) => lines[at].to_owned(),
        (_, None) => lines.last().copied().unwrap_or_default().to_owned(),
    };
    // Whether a core is dumped depends on the machine.
    let status = status.to_string().replace(" (core dumped)", "");
    if cause.is_empty() { status } else { format!("{status}: {cause}") }
}

/// The last lines of `stderr`, without the map of memory that ends AddressSanitizer's report.
pub(super) fn tail(stderr: &str) -> String {
    let text = stderr.split("Shadow bytes around").next().unwrap_or_default().trim_end();
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(TAIL_BYTES))..];
    let whole_lines = end.split_once('\n').filter(|_| end.len() < text.len()).map_or(end, |(_, lines)| lines);
    whole_lines.to_owned()
}
