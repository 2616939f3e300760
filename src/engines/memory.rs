//! Watches the resident size of a process group. Only Linux tells it.
//!
//! A limit on address space would not do: sanitizers, V8, Go and Wasmtime reserve terabytes that they never touch.

use std::fs;
use std::time::{Duration, Instant};

use super::fault::Fault;

const BETWEEN_READINGS: Duration = Duration::from_millis(20);
/// Finding a group's members reads a file for each process of the machine.
const BETWEEN_SEARCHES: Duration = Duration::from_millis(500);

pub(super) struct MemoryCap {
    bytes: u64,
    group: u32,
    members: Vec<u32>,
    read: Instant,
    next_search: Instant,
}

impl MemoryCap {
    pub fn new(bytes: u64, group: u32) -> MemoryCap {
        let now = Instant::now();
        MemoryCap { bytes, group, members: vec![group], read: now, next_search: now + BETWEEN_SEARCHES / 5 }
    }

    /// Costs next to nothing if it was called a moment ago.
    pub fn check(&mut self) -> Result<(), Fault> {
        let now = Instant::now();
        if now - self.read < BETWEEN_READINGS {
            return Ok(());
        }
        self.read = now;
        if now >= self.next_search {
            let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
            let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
            self.members = pids.filter(|&pid| group_of(pid) == Some(self.group)).collect();
            self.next_search = now + BETWEEN_SEARCHES;
        }
        let total: u64 = self.members.iter().filter_map(|&pid| peak_bytes(pid)).sum();
        if total > self.bytes { Err(Fault::OutOfMemory(self.bytes)) } else { Ok(()) }
    }
}

fn group_of(pid: u32) -> Option<u32> {
    fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit_once(") ")?.1.split(' ').nth(2)?.parse().ok()
}

/// The peak, so that memory that is freed between two readings counts too.
fn peak_bytes(pid: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib = |field| status.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok();
    Some(kib("VmHWM:").max(kib("VmRSS:"))? << 10)
}
