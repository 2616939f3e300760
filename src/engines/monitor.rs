//! Measures the memory and the time that a process group uses. Only Linux reports them; elsewhere, the whole of a wait
//! counts as the engine's time.
//!
//! A limit on address space would not work: sanitizers, V8, Go and Wasmtime reserve terabytes that they never touch. A
//! limit on wall time would not work either, since a busy machine would then cause timeouts.

use std::fs;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::launch::Wait;

const BETWEEN_READINGS: Duration = Duration::from_millis(20);
/// The group's members are looked up only this often, since that reads a file for every process on the machine.
const BETWEEN_SEARCHES: Duration = Duration::from_millis(500);
/// The most sleep that is charged to the engine between two readings. A longer gap means that this process was delayed.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// The unit of the times in `/proc`, which is `USER_HZ` on every architecture in use.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub(super) struct Monitor {
    memory_cap: u64,
    group: u32,
    members: Vec<u32>,
    last_memory_reading: Instant,
    next_search: Instant,
    stopwatch: Option<Stopwatch>,
}

/// What the engine has spent on one wait: its processor time, and the time in which all its threads slept.
struct Stopwatch {
    wait_began: Instant,
    last_reading: Instant,
    processor_time: Duration,
    spent: Duration,
}

impl Monitor {
    pub fn new(memory_cap: u64, group: u32) -> Monitor {
        let now = Instant::now();
        let next_search = now + BETWEEN_READINGS;
        Monitor { memory_cap, group, members: vec![group], last_memory_reading: now, next_search, stopwatch: None }
    }

    /// Fails if the wait has timed out or been interrupted, or if the memory cap is exceeded. Frequent calls are cheap,
    /// since readings are taken only at intervals.
    pub fn check(&mut self, wait: Wait<'_>) -> Result<(), Fault> {
        self.check_memory()?;
        wait.check(self.spent_since(wait.since))
    }

    pub fn check_memory(&mut self) -> Result<(), Fault> {
        let now = Instant::now();
        if now - self.last_memory_reading < BETWEEN_READINGS {
            return Ok(());
        }
        self.last_memory_reading = now;
        if now >= self.next_search {
            let is_member = |&pid: &u32| Stat::of(&format!("/proc/{pid}")).is_some_and(|it| it.group == self.group);
            self.members = numbered_entries("/proc").filter(is_member).collect();
            self.next_search = now + BETWEEN_SEARCHES;
        }
        let total: u64 = self.members.iter().filter_map(|&pid| peak_bytes(pid)).sum();
        if total > self.memory_cap { Err(Fault::OutOfMemory(self.memory_cap)) } else { Ok(()) }
    }

    fn spent_since(&mut self, wait_began: Instant) -> Duration {
        let now = Instant::now();
        self.stopwatch.take_if(|stopwatch| stopwatch.wait_began != wait_began);
        let (last_reading, spent) =
            self.stopwatch.as_ref().map_or((wait_began, Duration::ZERO), |it| (it.last_reading, it.spent));
        if now - last_reading < BETWEEN_READINGS {
            return spent;
        }
        let processes = self.members.iter().filter_map(|pid| Stat::of(&format!("/proc/{pid}")));
        let processor_time = processes.map(|stat| stat.processor_time).sum();
        let more = match &self.stopwatch {
            _ if !self.members.iter().any(|&pid| is_runnable(pid)) => (now - last_reading).min(LONGEST_SLEEP),
            Some(stopwatch) => Duration::saturating_sub(processor_time, stopwatch.processor_time),
            None => Duration::ZERO,
        };
        // With several threads, processor time can exceed wall time, so cap it.
        let spent = (spent + more).min(now - wait_began);
        self.stopwatch = Some(Stopwatch { wait_began, last_reading: now, processor_time, spent });
        spent
    }
}

/// Some fields of the file `stat` of a process or a thread, which proc_pid_stat(5) describes.
struct Stat {
    is_runnable: bool,
    group: u32,
    /// The processor time, including that of the children that the process has waited for.
    processor_time: Duration,
}

impl Stat {
    fn of(folder: &str) -> Option<Stat> {
        let text = fs::read_to_string(format!("{folder}/stat")).ok()?;
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').take(15).collect();
        let ticks: u32 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok()).sum();
        Some(Stat { is_runnable: fields[0] == "R", group: fields[2].parse().ok()?, processor_time: CLOCK_TICK * ticks })
    }
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Returns whether any thread of the process is running or waiting for a processor.
fn is_runnable(pid: u32) -> bool {
    let threads = format!("/proc/{pid}/task");
    numbered_entries(&threads).filter_map(|id| Stat::of(&format!("{threads}/{id}"))).any(|stat| stat.is_runnable)
}

/// Returns the peak resident memory of a process. The peak also catches memory that was freed between two readings.
fn peak_bytes(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib = |field| status.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some(kib("VmHWM:").max(kib("VmRSS:"))? << 10)
}
