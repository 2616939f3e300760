//! The code section, on one thread or several.

use std::ops::Range;
use std::sync::Mutex;

use super::segments::PlainData;
use super::{Mode, Pass, exports};
use crate::wasm::body::{self, Scratch};
use crate::wasm::context::Context;
use crate::wasm::error::{ErrorKind, Result, require};
use crate::wasm::reader::Reader;

/// Bytes of code that a thread takes at a time: enough to make the lock and the thread's start negligible.
pub(super) const SHARE: usize = 64 << 10;

/// Consecutive bodies, and the indices of their functions.
#[derive(Clone)]
struct Bodies<'a> {
    reader: Reader<'a>,
    functions: Range<u32>,
}

impl<'a> Bodies<'a> {
    /// Checks the bodies in order. After an error, `self` starts at the faulty body.
    fn check(&mut self, context: &Context, scratch: &mut Scratch) -> Result<()> {
        for function in self.functions.clone() {
            let mut after = self.reader;
            let body = after.sized()?;
            body::check_function(context, scratch, body, self.reader.bytes, function)
                .map_err(|error| error.at(body.position).in_function(function))?;
            (self.reader, self.functions.start) = (after, function + 1);
        }
        Ok(())
    }

    /// Splits off about [`SHARE`] bytes of bodies from the front. It stops early at a body whose size does not decode.
    fn take_share(&mut self) -> Option<Bodies<'a>> {
        let (reader, first) = (self.reader, self.functions.start);
        let mut after = reader;
        while !self.functions.is_empty() && after.position - reader.position < SHARE && after.sized().is_ok() {
            (self.reader, self.functions.start) = (after, self.functions.start + 1);
        }
        (first < self.functions.start).then_some(Bodies { reader, functions: first..self.functions.start })
    }

    /// Checks the bodies on `jobs` threads, and advances to the first faulty one, which the caller then checks again on
    /// its own thread. The calling thread does `other_work` first, while the other threads start.
    fn skip_valid(&mut self, context: &Context, jobs: usize, other_work: impl FnOnce()) {
        let all = self.functions.clone();
        let queue = Mutex::new(self.clone());
        let lock = || queue.lock().expect("no thread panics while it holds the queue");
        let work = || {
            let mut scratch = Scratch::default();
            let mut shares = std::iter::from_fn(|| lock().take_share());
            let faulty = shares.find_map(|mut share| share.check(context, &mut scratch).is_err().then_some(share))?;
            // Every earlier share is already taken, and later ones no longer matter.
            lock().functions.end = 0;
            Some(faulty)
        };
        let faulty = std::thread::scope(|scope| {
            let others: Vec<_> = (1..jobs).map(|_| scope.spawn(work)).collect();
            other_work();
            let own = work();
            let joined =
                others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.chain([own]).flatten().min_by_key(|share| share.functions.start)
        });
        *self = faulty.unwrap_or_else(|| lock().clone());
        self.functions.end = all.end;
    }
}

impl Pass<'_> {
    pub(super) fn code(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (count, due) = (reader.count()?, std::mem::take(&mut self.bodies_due));
        require!(count == due, FunctionCount, "{due} functions are declared, but there are {count} bodies");
        let mut bodies =
            Bodies { reader: *reader, functions: self.imported_functions..self.imported_functions + count };
        if let Mode::Validate { jobs } = self.mode {
            let jobs = jobs.min(reader.remaining() / SHARE);
            if jobs > 1 || self.are_names_due {
                let next_section = Reader { bytes: self.module, position: reader.bytes.len(), ..*reader };
                bodies.skip_valid(self.context, jobs, || {
                    let keys = &mut self.scratch.export_keys;
                    self.are_names_due =
                        self.are_names_due && !exports::are_names_valid(&self.context.exports, self.module, keys);
                    self.plain_data = PlainData::read_ahead(next_section, self.context);
                });
            }
            match bodies.check(self.context, self.scratch) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Malformed => return Err(error),
                Err(error) => self.refuse(error),
            }
        }
        *reader = bodies.reader;
        let has_data_count = self.context.data_count.is_some();
        for function in bodies.functions {
            let skimmed = reader.sized().and_then(|mut body| body.skim_body(has_data_count, &mut self.scratch.open));
            skimmed.map_err(|error| error.in_function(function))?;
        }
        Ok(())
    }
}
