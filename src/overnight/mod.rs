//! Runs a checkout's cargo-fuzz targets unattended: builds them, runs each in turn, then compacts their corpora and
//! reduces their artifacts.

mod log;
mod summary;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

pub(crate) use self::log::Totals;
pub(crate) use self::summary::{Failure, Summary};
use crate::config::OracleConfig;
use crate::engines::{Fault, Launch, Process, Wait};
use crate::fuzzing::Target;
use crate::interrupt::Interrupt;

const LONGEST_TURN: Duration = Duration::from_secs(600);
/// The shortest turn. libFuzzer's time limit is in whole seconds, is overrun by one second, and means no limit if zero.
const SECOND: Duration = Duration::from_secs(1);
/// How long past its turn a target may take to finish an input, which includes a reduction.
const OVERRUN: Duration = Duration::from_secs(30);

/// The settings of an overnight run. All paths are absolute.
pub(crate) struct Overnight {
    pub checkout: PathBuf,
    pub corpus: PathBuf,
    pub work: PathBuf,
    pub targets: Vec<Target>,
    pub has_asan: bool,
    pub stop: Interrupt,
}

fn words<const N: usize>(words: [&dyn AsRef<std::ffi::OsStr>; N]) -> Vec<OsString> {
    words.iter().map(|word| word.as_ref().to_owned()).collect()
}

fn flag(name: &str, path: &Path) -> OsString {
    words([&name, &path]).into_iter().collect()
}

impl Overnight {
    fn path(&self, folder: &str, target: Target) -> PathBuf {
        self.work.join(folder).join(target.to_string())
    }

    fn log(&self, name: &str) -> PathBuf {
        self.work.join("logs").join(format!("{name}.log"))
    }

    /// Runs a command in the checkout, and appends its output to a log. Returns `None` if it timed out or was stopped.
    fn run(
        &self,
        command: Vec<OsString>,
        log: &str,
        seeds: Option<&Path>,
        limit: Duration,
    ) -> Result<Option<ExitStatus>> {
        let unlimited = OracleConfig { memory: Some(u64::MAX), ..OracleConfig::default() };
        let mut launch =
            Launch { program: "/bin/sh".into(), args: Vec::new(), ..Launch::copy_of_this_program(&unlimited)? }
                .args(words([&"-c", &r#"exec "$@" >>"$0" 2>&1"#, &self.log(log)]))
                .args(command)
                .env("WASM_VERDICT_CORPUS", &self.corpus);
        launch.env.extend(seeds.map(|folder| ("WASM_VERDICT_SEEDS", folder.into())));
        launch.folder = Some(self.checkout.clone());
        let mut process = Process::spawn(&launch).map_err(|fault| anyhow!("/bin/sh {}", fault.describe()))?;
        process.close_input();
        Ok(process.finish(Wait::new(limit, &self.stop)).ok().map(|(status, _)| status))
    }

    /// Fails with `problem` and the end of the log, unless the command succeeds.
    fn require(&self, command: Vec<OsString>, log: &str, problem: &str) -> Result<()> {
        let status = self.run(command, log, None, Duration::MAX)?.context("stopped")?;
        if status.success() { Ok(()) } else { Err(self.complaint(problem, log)) }
    }

    fn complaint(&self, problem: &str, log: &str) -> Error {
        anyhow!("{problem}; the end of {}:\n{}", self.log(log).display(), log::tail(&log::read(&self.log(log))))
    }

    /// Builds the targets, and copies them and this program to the work folder. An artifact means something only to the
    /// version that made it, and the checkout may change later.
    pub fn build(&self) -> Result<()> {
        ensure!(
            self.checkout.join("fuzz/Cargo.toml").exists(),
            "{} is not a checkout of wasm-verdict",
            self.checkout.display()
        );
        let program = fs::read(env::current_exe()?)?;
        let permissions = fs::metadata(env::current_exe()?)?.permissions();
        for folder in [self.work.join("bin"), self.work.join("logs")] {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        fs::write(self.work.join("bin/wasm-verdict"), program)?;
        fs::set_permissions(self.work.join("bin/wasm-verdict"), permissions)?;

        let compiler = env::var_os("CXX").unwrap_or("c++".into());
        self.require(words([&"rustc", &"--print", &"host-tuple"]), "host", "install Rust from https://rustup.rs")?;
        self.require(words([&"cargo", &"fuzz", &"--version"]), "build", "run `cargo install cargo-fuzz --locked`")?;
        self.require(
            words([&compiler, &"--version"]),
            "build",
            "libFuzzer needs a C++ compiler: install g++ or clang",
        )?;
        let (mut cargo, mut built) = (words([&"cargo"]), self.checkout.join("fuzz/target"));
        if self.has_asan {
            let nightly = words([&"rustup", &"run", &"nightly", &"rustc", &"--version"]);
            self.require(nightly, "build", "--asan needs nightly Rust: run `rustup toolchain install nightly`")?;
            cargo.push("+nightly".into());
            built.push("asan");
        }
        let sanitizer = if self.has_asan { "address" } else { "none" };
        cargo.extend(words([&"fuzz", &"build", &"--sanitizer", &sanitizer, &"--release", &"--target-dir", &built]));
        // Without tracing of comparisons, the targets run two thirds faster and reach no less coverage.
        cargo.push("--no-trace-compares".into());
        if self.has_asan {
            // OSS-Fuzz builds the targets with debug assertions too.
            cargo.push("--debug-assertions".into());
        }
        if self.targets.contains(&Target::WasmtimeCompile) {
            cargo.extend(words([&"--features", &"wasmtime-compile"]));
        }
        self.require(cargo, "build", "the build failed")?;

        let built = built.join(log::read(&self.log("host")).lines().last().unwrap_or_default()).join("release");
        for &target in &self.targets {
            fs::create_dir_all(self.path("corpus", target))?;
            fs::create_dir_all(self.path("artifacts", target))?;
            fs::copy(built.join(target.to_string()), self.path("bin", target))
                .with_context(|| format!("the build left no {target} in {}", built.display()))?;
        }
        Ok(())
    }

    fn libfuzzer(&self, target: Target, arguments: Vec<OsString>) -> Vec<OsString> {
        let artifacts = flag("-artifact_prefix=", &self.path("artifacts", target).join(""));
        let dictionary = Some(self.checkout.join(format!("fuzz/{target}.dict"))).filter(|file| file.exists());
        let fixed =
            words([&self.path("bin", target), &"-timeout=25", &"-rss_limit_mb=2560", &"-verbosity=0", &artifacts]);
        fixed.into_iter().chain(dictionary.map(|file| flag("-dict=", &file))).chain(arguments).collect()
    }

    /// Runs the targets in turns on `cores` threads for `time`. Returns the errors that occurred.
    pub fn fuzz(&self, time: Duration, cores: usize) -> Vec<Error> {
        let (started, turns) = (Instant::now(), AtomicUsize::new(0));
        let turn = turn(time, cores, self.targets.len());
        let take_turns = || {
            let mut problems = Vec::new();
            while started.elapsed() < time && !self.stop.is_raised() && problems.len() < self.targets.len() {
                let target = self.targets[turns.fetch_add(1, Ordering::Relaxed) % self.targets.len()];
                problems.extend(self.take_turn(target, turn.min(time.saturating_sub(started.elapsed()))).err());
            }
            problems
        };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(take_turns)).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_else(|_| vec![anyhow!("a thread panicked")]))
                .collect()
        })
    }

    /// Runs a target for one turn. If it stops at a finding, it is restarted for the rest of the turn.
    fn take_turn(&self, target: Target, turn: Duration) -> Result<()> {
        let (started, name, corpus) = (Instant::now(), target.to_string(), self.path("corpus", target));
        while started.elapsed() < turn && !self.stop.is_raised() {
            let (left, began) = (turn.saturating_sub(started.elapsed()).max(SECOND), Instant::now());
            log::mark_new_process(&self.log(&name))?;
            let command = self.libfuzzer(target, words([&format!("-max_total_time={}", left.as_secs()), &corpus]));
            let status = self.run(command, &name, Some(&corpus), left + OVERRUN)?;
            // The target exits with 2 if it cannot start, and the shell with 126 or 127. libFuzzer uses other codes for
            // a finding.
            if status.is_some_and(|status| matches!(status.code(), Some(2 | 126 | 127))) {
                return Err(self.complaint(&format!("the target {target} could not start"), &name));
            }
            thread::sleep(SECOND.saturating_sub(began.elapsed()));
        }
        Ok(())
    }

    /// Compacts libFuzzer's corpora and reduces the artifacts, including those of an earlier run. Returns the artifacts
    /// on which a target still fails, and the errors that occurred.
    pub fn tidy(&self) -> (Vec<Failure>, Vec<Error>) {
        let (mut failures, mut problems) = (Vec::new(), Vec::new());
        for &target in self.targets.iter().take_while(|_| !self.stop.is_raised()) {
            problems.extend(self.compact(target).err());
            for file in self.artifacts(target) {
                match self.reduce(target, &file) {
                    Ok(failure) => failures.extend(failure),
                    Err(problem) => problems.push(problem),
                }
            }
        }
        (failures, if self.stop.is_raised() { Vec::new() } else { problems })
    }

    fn compact(&self, target: Target) -> Result<()> {
        let old = self.path("corpus", target);
        let new = tempfile::tempdir_in(self.work.join("corpus"))?;
        let merge = self.libfuzzer(target, words([&"-merge=1", &new.path(), &old]));
        self.require(merge, "merge", &format!("cannot compact the corpus of {target}"))?;
        fs::remove_dir_all(&old)?;
        Ok(fs::rename(new.keep(), old)?)
    }

    fn artifacts(&self, target: Target) -> BTreeSet<PathBuf> {
        let is_artifact =
            |name: &str| ["crash-", "timeout-", "oom-", "leak-"].iter().any(|kind| name.starts_with(kind));
        let entries = fs::read_dir(self.path("artifacts", target)).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name().to_str().is_some_and(is_artifact)).map(|entry| entry.path()).collect()
    }

    /// Reduces an artifact, and moves it to `reduced/`. If the target still fails on it, it stays where it is, so that
    /// each run reports it.
    fn reduce(&self, target: Target, file: &Path) -> Result<Option<Failure>> {
        let (program, name) = (self.work.join("bin/wasm-verdict"), target.to_string());
        let command = words([&program, &"artifact", &"--target", &name, &"--corpus", &self.corpus, &"--", &file]);
        match self.run(command, "artifacts", None, Duration::MAX)?.map(|status| status.code()) {
            Some(Some(0 | 1)) => {}
            Some(_) => return Err(self.complaint(&format!("cannot reduce {}", file.display()), "artifacts")),
            None => bail!("stopped"),
        }
        let failure = self.repeat(target, file)?;
        if failure.is_none() {
            let reduced = self.path("artifacts", target).join("reduced");
            fs::create_dir_all(&reduced)?;
            fs::rename(file, reduced.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(failure)
    }

    /// Runs the target on an artifact again, and returns the failure if there still is one. A target ignores a cause
    /// that has a case, so it fails again only on what its own build alone detects, such as a sanitizer's finding.
    fn repeat(&self, target: Target, file: &Path) -> Result<Option<Failure>> {
        let name = format!("{target}-{}", file.file_name().unwrap_or_default().to_string_lossy());
        let status =
            self.run(self.libfuzzer(target, words([&file])), &name, None, Duration::MAX)?.context("stopped")?;
        let log = self.log(&name);
        if status.success() {
            return Ok(fs::remove_file(log).map(|()| None)?);
        }
        let cause = Fault::Died(status, log::read(&log)).describe();
        Ok(Some(Failure { target: target.to_string(), cause, artifact: file.to_owned(), log }))
    }

    /// Counts the artifacts that are not reduced yet, or on which a target still fails.
    pub fn artifacts_left(&self) -> usize {
        self.targets.iter().map(|&target| self.artifacts(target).len()).sum()
    }

    pub fn totals(&self, target: Target) -> Totals {
        Totals::of(&log::read(&self.log(&target.to_string())))
    }
}

/// Returns the longest turn with which every target still gets to run within `time`.
fn turn(time: Duration, cores: usize, targets: usize) -> Duration {
    (time / targets.div_ceil(cores) as u32).saturating_sub(2 * SECOND).clamp(SECOND, LONGEST_TURN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_gets_a_turn_of_at_most_ten_minutes() {
        let seconds = |time, cores| turn(Duration::from_secs(time), cores, 7).as_secs();
        assert_eq!([seconds(70, 1), seconds(70, 4), seconds(1, 1), seconds(8 * 3600, 1)], [8, 33, 1, 600]);
    }
}
