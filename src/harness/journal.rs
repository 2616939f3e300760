//! A test cannot run its engine in another process. So that a hang or an abort leaves its input behind, each module is
//! in a file while the engine has it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tempfile::TempDir;

use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Asked, Engine, Input, NoAnswer, Patience};
use crate::sync::lock;
use crate::text::note;

const TIMEOUT: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(100);

pub(super) struct Journal {
    folder: PathBuf,
    started: AtomicUsize,
    /// The file of each module that the engine has now, and since when.
    running: Mutex<BTreeMap<Arc<PathBuf>, Instant>>,
}

impl Journal {
    /// `engine`, with each module written to `folder` first.
    pub fn wrap(engine: &Engine, folder: PathBuf) -> (Engine, Arc<Journal>) {
        // Not `eprintln!`, whose output a test holds back and an abort loses.
        note(&format!("wasm-verdict: if {} aborts or hangs, the module is in {}", engine.name, folder.display()));
        let journal = Arc::new(Journal { folder, started: AtomicUsize::new(0), running: Mutex::default() });
        let (start, shared) = (Arc::clone(&engine.start), Arc::clone(&journal));
        let start = move || {
            let path = shared.folder.join(format!("running-{}.wasm", shared.started.fetch_add(1, Ordering::Relaxed)));
            let (inner, file, journal) = (start()?, File::create(&path)?, Arc::clone(&shared));
            Ok(Box::new(Journalled { inner, file, length: 0, path: Arc::new(path), journal }) as Box<dyn Adapter>)
        };
        (Engine { start: Arc::new(start), ..engine.clone() }, journal)
    }
}

struct Journalled {
    inner: Box<dyn Adapter>,
    file: File,
    length: usize,
    path: Arc<PathBuf>,
    journal: Arc<Journal>,
}

impl Journalled {
    fn save(&mut self, module: &[u8]) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(module)?;
        // Cutting a file takes longer than validating a small module.
        let is_shorter = module.len() < std::mem::replace(&mut self.length, module.len());
        if is_shorter { self.file.set_len(module.len() as u64) } else { Ok(()) }
    }
}

impl Adapter for Journalled {
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()> {
        for &input in inputs {
            self.save(input.bytes)
                .map_err(|error| NoAnswer::Broken(format!("a module cannot be saved first: {error}")))?;
            lock(&self.journal.running).insert(Arc::clone(&self.path), Instant::now());
            let outcome = self.inner.ask_some(&[input], patience, interrupt, answers);
            lock(&self.journal.running).remove(&self.path);
            outcome?;
        }
        Ok(())
    }
}

impl Drop for Journalled {
    fn drop(&mut self) {
        let _ = fs::remove_file(&*self.path);
    }
}

/// Does `work` with the engine on another thread, and leaves that thread behind if the engine hangs.
pub(super) fn watched(engine: &Engine, work: impl FnOnce(Engine) -> Result<()> + Send + 'static) -> Result<()> {
    let folder = TempDir::with_prefix("wasm-verdict-running-")?;
    let ((wrapped, journal), (end, ended)) = (Journal::wrap(engine, folder.path().to_owned()), channel());
    std::thread::spawn(move || end.send(work(wrapped)).is_ok());
    loop {
        match ended.recv_timeout(POLL) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => bail!("the run panicked; see above"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some((file, _)) = lock(&journal.running).iter().find(|(_, since)| since.elapsed() > TIMEOUT) {
            let hang = folder.keep().join("hang.wasm");
            fs::copy(&**file, &hang)?;
            bail!("{} has given no answer in {} s on the module {}", engine.name, TIMEOUT.as_secs(), hang.display());
        }
    }
}
